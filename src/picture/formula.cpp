// Lays out a formula much as TeX does. Sizes are shares of the font's.

#include "picture/formula.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "picture/font.hpp"

namespace picture {
namespace {

using base::Formula;
using Part = Formula::Kind;

constexpr double letter_ascent = 0.76;
constexpr double letter_descent = 0.2;
constexpr double maths_axis = 0.3;  // The height of a minus sign and of a fraction's bar.
constexpr double rule_width = 0.065;

struct Setter {
  Font font;
  bool in_script = false;

  double em(double share) const { return share * font.size; }
  Font upright(double scale, bool bold = false) const {
    return {.size = em(scale), .bold = bold, .face = font.face};
  }
  TextBox smaller(const Formula& formula, double scale, bool is_script = true) const {
    return Setter{upright(scale, font.bold), in_script || is_script}.set(formula);
  }
  void rule(TextBox& box, std::vector<Vec2> points) const {
    box.rules.push_back({std::move(points), em(rule_width)});
  }

  /// The space between two neighbours. A sign with nothing on its left takes none.
  double gap(const Formula* earlier, const Formula& left, const Formula& right) const {
    const auto kind = [](const Formula& part) {
      return part.kind == Part::scripts ? part.parts[0].kind : part.kind;
    };
    const auto opens = [](const Formula& part) { return part.text == "(" || part.text == "["; };
    const auto is_operand = [&](const Formula* part) {
      return part && kind(*part) != Part::binary && kind(*part) != Part::relation &&
             kind(*part) != Part::comma && !opens(*part);
    };
    const auto either = [&](Part wanted) { return kind(left) == wanted || kind(right) == wanted; };
    if (in_script) return 0;
    if (either(Part::relation)) return em(0.28);
    if (kind(right) == Part::binary)
      return is_operand(&left) ? em(0.22) : kind(left) == Part::comma ? em(0.17) : 0;
    if (kind(left) == Part::binary) return is_operand(earlier) ? em(0.22) : 0;
    if (opens(left) || (kind(left) == Part::function && opens(right))) return 0;
    if (kind(left) == Part::comma || either(Part::function) || either(Part::large)) return em(0.17);
    return left.italic && !right.italic ? em(0.05) : 0;
  }

  TextBox row(const std::vector<Formula>& parts) const {
    TextBox box;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i > 0) box.width += gap(i > 1 ? &parts[i - 2] : nullptr, parts[i - 1], parts[i]);
      box.append(set(parts[i]));
      box.width += em(parts[i].width);
    }
    return box;
  }

  TextBox scripts(const std::vector<Formula>& parts) const {
    TextBox box = set(parts[0]);
    const double x = box.width;
    const double raise = std::max(em(0.38), box.ascent - em(0.4));
    const double lower = std::max(em(parts[2].empty() ? 0.19 : 0.28), box.descent - em(0.1));
    if (!parts[1].empty()) box.place(smaller(parts[1], 0.72), {x, lower});
    if (!parts[2].empty()) box.place(smaller(parts[2], 0.72), {x + em(parts[0].italic ? 0.1 : 0.02), -raise});
    box.width += em(0.04);
    return box;
  }

  TextBox fraction(const std::vector<Formula>& parts) const {
    const TextBox over = smaller(parts[0], 0.9, false);
    const TextBox under = smaller(parts[1], 0.9, false);
    TextBox box{std::max(over.width, under.width) + em(0.4)};
    const double bar = -em(maths_axis);
    box.place(over, {(box.width - over.width) / 2, bar - em(0.14) - over.descent});
    box.place(under, {(box.width - under.width) / 2, bar + em(0.16) + under.ascent});
    rule(box, {{em(0.1), bar}, {box.width - em(0.1), bar}});
    return box;
  }

  TextBox root(const std::vector<Formula>& parts) const {
    const TextBox inside = set(parts[0]);
    const TextBox index = smaller(parts[1], 0.55);
    const double left = std::max(0.0, index.width - em(0.25));
    const double top = -inside.ascent - em(0.16);
    const double middle = inside.descent - em(0.52);
    TextBox box{0, -top + em(0.06)};
    box.place(index, {0, middle - em(0.18)});
    box.place(inside, {left + em(0.68), 0});
    box.width += em(0.12);
    rule(
        box,
        {{left + em(0.04), middle + em(0.07)}, {left + em(0.16), middle}, {left + em(0.33), inside.descent}});
    rule(box, {{left + em(0.32), inside.descent}, {left + em(0.6), top}, {box.width, top}});
    return box;
  }

  TextBox accent(const Formula& formula) const {
    TextBox box = set(formula.parts[0]);
    const std::string& letter = box.runs.empty() ? formula.text : box.runs[0].text;
    const bool is_short =
        box.runs.size() == 1 &&
        std::string_view("acegmnopqrsuvwxyzαεηκμνπρστωφ").find(letter) != std::string_view::npos;
    const Vec2 over{box.width / 2 + em(0.07), -box.ascent - em(is_short ? -0.06 : 0.14)};
    const auto stroke = [&](std::vector<Vec2> points) {
      for (Vec2& point : points) point = over + point * font.size;
      rule(box, std::move(points));
    };
    const double half = std::max(0.22, box.width / font.size / 2 - 0.05);
    const std::string& name = formula.text;
    if (name == "hat") stroke({{-0.17, 0.03}, {0, -0.12}, {0.17, 0.03}});
    if (name == "tilde") stroke({{-0.2, 0.02}, {-0.09, -0.07}, {0.09, 0.02}, {0.2, -0.07}});
    if (name == "bar" || name == "vec") stroke({{-half, -0.03}, {half, -0.03}});
    if (name == "vec") stroke({{half - 0.11, -0.13}, {half, -0.03}, {half - 0.11, 0.07}});
    if (name == "dot" || name == "ddot") {
      TextBox dots = set_letters(name == "dot" ? "." : "..", font);
      box.runs.push_back({over + Vec2{-dots.width / 2, em(0.04)}, dots.runs[0].text, font});
    }
    box.ascent = -over.y + em(0.14);
    return box;
  }

  /// A bracket as tall as `inside`.
  TextBox fence(const std::string& sign, const TextBox& inside) const {
    const bool closes = sign == ")" || sign == "]" || sign == "}" || sign == "⟩";
    if (sign.empty() || inside.ascent + inside.descent < em(1.35)) return set_letters(sign, upright(1));
    TextBox box{em(0.45), inside.ascent + em(0.08), inside.descent + em(0.08)};
    // From the top (0) to the bottom (1), and from the far side (0) to the side of the content (1).
    const auto stroke = [&](std::vector<Vec2> points) {
      for (Vec2& point : points)
        point = {em(0.1 + 0.25 * (closes ? 1 - point.x : point.x)),
                 (box.ascent + box.descent) * point.y - box.ascent};
      rule(box, std::move(points));
    };
    if (sign == "(" || sign == ")") {
      std::vector<Vec2> curve;
      for (int i = 0; i <= 16; ++i) curve.emplace_back(std::pow(std::abs(i / 8.0 - 1), 2.5), i / 16.0);
      stroke(curve);
    } else if (sign == "[" || sign == "]") {
      stroke({{1, 0}, {0.2, 0}, {0.2, 1}, {1, 1}});
    } else if (sign == "{" || sign == "}") {
      stroke({{1, 0}, {0.5, 0.06}, {0.5, 0.44}, {0, 0.5}, {0.5, 0.56}, {0.5, 0.94}, {1, 1}});
    } else if (sign == "|" || sign == "‖") {
      for (const double x : sign == "|" ? std::vector{0.5} : std::vector{0.15, 0.85})
        stroke({{x, 0}, {x, 1}});
    } else if (sign == "⟨" || sign == "⟩") {
      stroke({{1, 0}, {0, 0.5}, {1, 1}});
    } else {
      return set_letters(sign, font);
    }
    return box;
  }

  TextBox matrix(const std::vector<Formula>& rows) const {
    std::vector<std::vector<TextBox>> cells;
    std::vector<double> widths;
    double pitch = em(1.3);
    for (const Formula& each : rows) {
      cells.emplace_back();
      widths.resize(std::max(widths.size(), each.parts.size()));
      for (std::size_t i = 0; i < each.parts.size(); ++i) {
        const TextBox& cell = cells.back().emplace_back(set(each.parts[i]));
        widths[i] = std::max(widths[i], cell.width);
        pitch = std::max(pitch, cell.ascent + cell.descent + em(0.25));
      }
    }
    TextBox box;
    double y = -pitch * static_cast<double>(rows.size() - 1) / 2;
    for (const std::vector<TextBox>& each : cells) {
      double x = 0;
      for (std::size_t i = 0; i < each.size(); x += widths[i++] + em(0.9))
        box.place(each[i], {x + (widths[i] - each[i].width) / 2, y});
      y += pitch;
    }
    return box;
  }

  TextBox set(const Formula& formula) const {
    const std::vector<Formula>& parts = formula.parts;
    TextBox box;
    switch (formula.kind) {
      case Part::row: return row(parts);
      case Part::scripts: return scripts(parts);
      case Part::fraction: return fraction(parts);
      case Part::root: return root(parts);
      case Part::accent: return accent(formula);
      case Part::matrix: return matrix(parts);
      case Part::large: box.place(set_letters(formula.text, upright(1.25)), {0, em(0.06)}); return box;
      case Part::fenced: {
        const TextBox inside = set(parts[1]);
        for (const TextBox& each : {fence(parts[0].text, inside), inside, fence(parts[2].text, inside)})
          box.append(each);
        return box;
      }
      default:
        return set_letters(formula.text,
                           {font.size, font.bold || formula.bold, formula.italic, false, font.face});
    }
  }
};

/// Whether the two can be one run, so that a number is selected and searched for as a whole.
bool continues(const Text& run, const Text& next) {
  return run.font == next.font &&
         glm::distance(run.origin + Vec2{set_letters(run.text, run.font).width, 0}, next.origin) < 1e-9;
}

}  // namespace

void TextBox::place(TextBox box, const Vec2& at) {
  for (Text& run : box.runs) {
    run.origin += at;
    if (!runs.empty() && continues(runs.back(), run)) {
      runs.back().text += run.text;
    } else {
      runs.push_back(std::move(run));
    }
  }
  for (Line& rule : box.rules) {
    for (Vec2& point : rule.points) point += at;
    rules.push_back(std::move(rule));
  }
  width = std::max(width, at.x + box.width);
  if (box.width == 0) return;
  ascent = std::max(ascent, box.ascent - at.y);
  descent = std::max(descent, box.descent + at.y);
}

std::u32string letters_of(std::string_view text) {
  std::u32string letters = base::code_points(text);
  for (char32_t& letter : letters) letter = std::max(letter, U' ');
  return letters;
}

TextBox set_letters(std::string text, const Font& font) {
  TextBox box{0, letter_ascent * font.size, letter_descent * font.size};
  for (const char32_t letter : letters_of(text)) box.width += advance(letter, font);
  if (!text.empty()) box.runs.push_back({{0, 0}, std::move(text), font});
  return box;
}

TextBox set_formula(const Formula& formula, const Font& font) { return Setter{font}.set(formula); }

}  // namespace picture
