#include "web/html.hpp"

#include <map>

#include "base/error.hpp"
#include "base/markup.hpp"
#include "base/tex.hpp"
#include "scene/xml.hpp"

namespace web {
namespace {

using base::Formula;
using scene::escape_xml;

std::string tag(std::string_view name, std::string_view inside, std::string_view attributes = "") {
  return fmt::format("<{0}{2}>{1}</{0}>", name, inside, attributes);
}

/// Italics are a style and not other characters, which few text fonts have.
std::string symbol_of(const Formula& formula) {
  const bool is_number = formula.text.find_first_not_of("0123456789.") == std::string::npos;
  const bool is_words = formula.text.find(' ') != std::string::npos;
  return tag(is_number  ? "mn"
             : is_words ? "mtext"
                        : "mi",
             escape_xml(formula.text),
             fmt::format(R"( mathvariant="normal" class="{} {}")", formula.italic ? "italic" : "",
                         formula.bold ? "bold" : ""));
}

std::string mathml(const Formula& formula) {
  using enum Formula::Kind;
  static const std::map<std::string, std::string> accents{{"hat", "^"},  {"bar", "¯"}, {"dot", "˙"},
                                                          {"ddot", "¨"}, {"vec", "→"}, {"tilde", "~"}};
  const std::vector<Formula>& parts = formula.parts;
  std::string inside;
  for (std::size_t i = 0; i < parts.size() && formula.kind == row; ++i) inside += mathml(parts[i]);
  switch (formula.kind) {
    case row: return tag("mrow", inside);
    case symbol: return symbol_of(formula);
    case function: return tag("mo", escape_xml(formula.text), R"( lspace="0.15em" rspace="0.15em")");
    case space: return tag("mspace", "", fmt::format(R"( width="{}em")", formula.width));
    case fraction: return tag("mfrac", mathml(parts[0]) + mathml(parts[1]), R"( displaystyle="true")");
    case root:
      return tag("mrow", tag("msup", "<mrow></mrow>" + mathml(parts[1])) +
                             tag("mi", "√", R"( mathvariant="normal")") +
                             tag("mrow", mathml(parts[0]), R"( class="radicand")"));
    case scripts:
      return tag(parts[1].empty()   ? "msup"
                 : parts[2].empty() ? "msub"
                                    : "msubsup",
                 mathml(parts[0]) + (parts[1].empty() ? "" : mathml(parts[1])) +
                     (parts[2].empty() && !parts[1].empty() ? "" : mathml(parts[2])));
    case accent:
      return tag("mover", mathml(parts[0]) + tag("mo", accents.at(formula.text)), R"( accent="true")");
    case fenced:
      // A bracket stretches only in a font for maths, so those of a matrix are drawn as its borders.
      if (parts[1].kind == matrix && (parts[0].text == "[" || parts[0].text == "("))
        return tag("mrow", mathml(parts[1]), R"( class="bracketed")");
      return tag("mrow", tag("mo", escape_xml(parts[0].text)) + mathml(parts[1]) +
                             tag("mo", escape_xml(parts[2].text)));
    case matrix:
      for (const Formula& line : parts) {
        std::string cells;
        for (const Formula& cell : line.parts) cells += tag("mtd", mathml(cell));
        inside += tag("mtr", cells);
      }
      return tag("mtable", inside);
    case binary:
    case relation:
    case comma:
    case large: break;
  }
  return tag("mo", escape_xml(formula.text));
}

}  // namespace

std::string to_html(std::string_view marked) {
  std::string html;
  for (const base::Span& span : base::spans_of(marked)) {
    std::string part;
    try {
      part = span.maths ? tag("math", mathml(base::parse_tex(span.text))) : escape_xml(span.text);
    } catch (const base::Error&) {  // An author's formulas have been checked, so these marks were in a name.
      part = escape_xml(span.text);
    }
    html += span.bold ? tag("strong", part) : part;
  }
  return html;
}

std::string element(std::string_view name, std::string_view kind, std::string_view inside) {
  return inside.empty() ? "" : tag(name, inside, fmt::format(R"( class="{}")", kind));
}

std::string css_variables(const picture::Theme& theme) {
  std::string css;
  for (const auto& [name, color] : {std::pair("background", theme.background),
                                    {"panel", theme.panel},
                                    {"rule", theme.control},
                                    {"text", theme.text},
                                    {"muted", theme.muted},
                                    {"accent", theme.accent},
                                    {"target", theme.target},
                                    {"miss", theme.miss},
                                    {"warning", theme.warning}})
    css += fmt::format("--{}:{};", name, picture::hex_of(color));
  return css;
}

}  // namespace web
