#include "base/markup.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/tex.hpp"

namespace base {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_blank(std::string_view text, std::size_t at) {
  return at >= text.size() || static_cast<unsigned char>(text[at]) <= ' ';
}

bool is_word(std::string_view text, std::size_t at) {
  return at < text.size() &&
         ((text[at] >= '0' && text[at] <= '9') || ((text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z'));
}

/// The dollar sign that ends a formula which begins at `open`.
std::size_t closing_dollar(std::string_view text, std::size_t open) {
  for (std::size_t at = open + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '$') return at > open + 1 ? at : npos;
  }
  return npos;
}

/// False for prices and shell variables.
bool looks_like_tex(std::string_view text, std::size_t open, std::size_t close) {
  return !is_blank(text, open + 1) && !is_blank(text, close - 1) && !is_word(text, close + 1);
}

bool is_surely_tex(std::string_view source) {
  try {
    parse_tex(source);
    return source.find_first_of("\\^_") != npos;
  } catch (const Error&) {
    return false;
  }
}

std::string plain_formula(const Formula& formula) {
  using enum Formula::Kind;
  const auto part = [&](std::size_t i, std::string_view lead = "") {
    const std::string text = plain_formula(formula.parts[i]);
    return text.empty() ? text
                        : std::string(lead) + (formula.parts[i].parts.size() > 1 ? '(' + text + ')' : text);
  };
  if (formula.kind == scripts) return plain_formula(formula.parts[0]) + part(1, "_") + part(2, "^");
  if (formula.kind == fraction) return part(0) + '/' + part(1);
  if (formula.kind == root) return part(1) + "√" + part(0);
  if (formula.kind == relation) return ' ' + formula.text + ' ';
  std::string text = formula.kind == accent ? "" : formula.text;
  for (const Formula& each : formula.parts) text += plain_formula(each);
  return formula.kind == space || formula.kind == function || formula.kind == comma ? text + ' ' : text;
}

}  // namespace

std::string marked(std::string_view authored, bool maths) {
  std::string text;
  std::size_t bold_ends = npos;
  for (std::size_t at = 0; at < authored.size();) {
    const std::string_view rest = authored.substr(at);
    const std::size_t close = rest[0] == '$' ? closing_dollar(authored, at) : npos;
    const std::string_view inside = close == npos ? "" : rest.substr(1, close - at - 1);
    if (rest.starts_with("**") && bold_ends == npos && !is_blank(authored, at + 2) &&
        !is_word(authored, at - 1)) {
      const std::size_t end = authored.find("**", at + 3);
      if (end != npos && !is_blank(authored, end - 1)) {
        bold_ends = end;
        text += bold_mark;
        at += 2;
        continue;
      }
    }
    if (at >= bold_ends) {
      text += bold_mark;
      at += at == std::exchange(bold_ends, npos) ? 2 : 0;
    } else if (maths && rest.starts_with("\\$")) {
      text += '$';
      at += 2;
    } else if (close != npos && (maths || (looks_like_tex(authored, at, close) && is_surely_tex(inside)))) {
      text += tex(inside);
      at = close + 1;
    } else {
      text += authored[at++];
    }
  }
  return text;
}

std::string doubtful_formula(std::string_view authored) {
  const std::string text = marked(authored, false);
  for (std::size_t open = text.find('$'); open != npos; open = text.find('$', open + 1)) {
    const std::size_t close = closing_dollar(text, open);
    if (close != npos && looks_like_tex(text, open, close)) return text.substr(open, close - open + 1);
  }
  return "";
}

std::string tex(std::string_view source) { return fmt::format("{0}{1}{0}", maths_mark, source); }

bool has_marks(std::string_view text) {
  return text.find(bold_mark) != npos || text.find(maths_mark) != npos;
}

std::vector<Span> spans_of(std::string_view marked_text) {
  std::vector<Span> spans;
  for (Span span; !marked_text.empty();) {
    const std::size_t end =
        std::min({marked_text.find(bold_mark), marked_text.find(maths_mark), marked_text.size()});
    span.text = marked_text.substr(0, end);
    if (end > 0) spans.push_back(span);
    (marked_text.substr(end).starts_with(bold_mark) ? span.bold : span.maths) ^= true;
    marked_text.remove_prefix(std::min(end + bold_mark.size(), marked_text.size()));
  }
  return spans;
}

void check_formulas(std::string_view marked_text) {
  for (const Span& span : spans_of(marked_text)) {
    try {
      if (span.maths) parse_tex(span.text);
    } catch (const Error& error) {
      fail("in ${:.80}$: {}", span.text, error.what());
    }
  }
}

std::string plain_text(std::string_view marked_text) {
  std::string text;
  for (const Span& span : spans_of(marked_text)) {
    try {
      text += span.maths ? plain_formula(parse_tex(span.text)) : std::string(span.text);
    } catch (const Error&) {
      text += span.text;
    }
  }
  return text;
}

}  // namespace base
