#include "picture/text.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/markup.hpp"
#include "base/text.hpp"
#include "picture/font.hpp"

namespace picture {
namespace {

constexpr double half_cap_height = 0.36;

bool ends_inside(std::string_view text, std::string_view mark) {
  bool inside = false;
  for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1))
    inside ^= true;
  return inside;
}

/// Whether the text begins with a space and a unit, which stays with its number.
bool is_unit(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \n.,;:)", 1));
  return word == " m" || word == " mm" || word == " cm" || word == " s";
}

}  // namespace

TextBox typeset(std::string_view text, const Font& font) {
  TextBox line = set_letters("", font);
  for (const base::Span& span : base::spans_of(text)) {
    Font own = font;
    own.bold |= span.bold;
    try {
      line.append(span.maths ? set_formula(base::parse_tex(span.text), own)
                             : set_letters(std::string(span.text), own));
    } catch (const base::Error&) {  // An author's formulas have been checked, so these marks were in a name.
      line.append(set_letters(std::string(span.text), own));
    }
  }
  return line;
}

double text_width(std::string_view text, const Font& font) { return typeset(text, font).width; }

std::vector<std::string> wrap(std::string_view text, const Font& font, double width) {
  std::vector<std::string> lines(1);
  double used = 0;
  for (bool bold = false;;) {
    std::size_t end = text.find_first_of(" \n");
    while (end != std::string_view::npos && ends_inside(text.substr(0, end), base::maths_mark))
      end = text.find_first_of(" \n", end + 1);
    if (is_unit(text.substr(std::min(end, text.size()))) && end > 0 && text[end - 1] >= '0' &&
        text[end - 1] <= '9')
      end = text.find_first_of(" \n", end + 1);
    const std::string word(text.substr(0, end));
    const std::string carried(bold ? base::bold_mark : "");
    const double own = text_width(carried + word, font);
    if (!lines.back().empty() && used + advance(' ', font) + own > width) lines.emplace_back();
    used = lines.back().empty() ? own : used + advance(' ', font) + own;
    lines.back() += (lines.back().empty() ? carried : " ") + word;
    bold ^= ends_inside(word, base::bold_mark);
    if (end == std::string_view::npos) return lines;
    if (text[end] == '\n') lines.emplace_back();
    text.remove_prefix(end + 1);
  }
}

std::string shorten(std::string text, const Font& font, double width) {
  if (base::has_marks(text) || text_width(text, font) <= width) return text;
  const std::u32string letters = letters_of(text);
  double room = width - advance(U'…', font);
  std::size_t end = 0;
  while (end < letters.size() && (room -= advance(letters[end], font)) > 0) ++end;
  return base::to_utf8(letters.substr(0, end)) + "…";
}

Font shrink_to_fit(std::string_view text, Font font, double width) {
  font.size *= std::clamp(0.999 * width / std::max(1.0, text_width(text, font)), 0.8, 1.0);
  return font;
}

Rect extent_of(const TextBox& line, const Font& font) {
  const double baseline = half_cap_height * font.size;
  return {{0, std::min(-0.6 * font.size, baseline - line.ascent)},
          {line.width, std::max(0.6 * font.size, baseline + line.descent)}};
}

Rect write(Picture& picture, const Vec2& at, std::string_view text, const Font& font, Color color,
           Align align) {
  const TextBox line = typeset(text, font);
  const Vec2 left = at - Vec2{align == Align::left     ? 0
                              : align == Align::center ? line.width / 2
                                                       : line.width,
                              0};
  TextBox placed;
  placed.place(line, left + Vec2{0, half_cap_height * font.size});
  for (Text& run : placed.runs) add(picture, Text{run.origin, std::move(run.text), run.font, color});
  for (Line& rule : placed.rules) add(picture, Line{std::move(rule.points), rule.width, color});
  const Rect extent = extent_of(line, font);
  return {left + extent.low, left + extent.high};
}

}  // namespace picture
