#pragma once

// Formulas in TeX's spelling.

#include <string>
#include <string_view>
#include <vector>

namespace base {

struct Formula {
  enum class Kind {
    row,       ///< Its parts, side by side.
    symbol,    ///< A letter, a digit, a bracket or some text.
    function,  ///< A name such as cos.
    binary,
    relation,
    comma,
    large,     ///< A sum, a product or an integral.
    space,     ///< Of `width` ems.
    fraction,  ///< The numerator and the denominator.
    root,      ///< What is under it, and its index.
    scripts,   ///< The base, the subscript and the superscript.
    accent,    ///< `text` names it: "hat", "bar", "dot", "ddot", "vec" or "tilde".
    fenced,    ///< The opening bracket, the content and the closing bracket.
    matrix,    ///< Rows, whose parts are the cells.
  };
  Kind kind = Kind::row;
  std::string text;
  std::vector<Formula> parts;
  bool bold = false;
  bool italic = false;
  double width = 0;

  bool empty() const { return kind == Kind::row && parts.empty(); }
};

/// Throws base::Error naming an unknown command, or what is missing.
Formula parse_tex(std::string_view source);

}  // namespace base
