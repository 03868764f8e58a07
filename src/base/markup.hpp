#pragma once

// Bold text and formulas. An author's ** and $ become marks that nobody types, so that text from anywhere
// else, such as a joint's name, can be joined to it and still stays text.

#include <string>
#include <string_view>
#include <vector>

namespace base {

/// Unicode keeps these two for a program's own use. Each begins and ends its span.
inline constexpr std::string_view bold_mark = "\uFDD0";
inline constexpr std::string_view maths_mark = "\uFDD1";

/// With `maths`, every pair of dollar signs holds a formula and \$ is a dollar sign. Without, only a pair
/// does that could be nothing else: valid TeX with a command, ^ or _ in it.
std::string marked(std::string_view authored, bool maths);

/// What lies between dollar signs, looks like TeX, and would stay text without `maths`; empty if nothing
/// does.
std::string doubtful_formula(std::string_view authored);

/// A formula of the program's own.
std::string tex(std::string_view source);

struct Span {
  std::string_view text;
  bool bold = false;
  bool maths = false;
};

std::vector<Span> spans_of(std::string_view marked_text);
bool has_marks(std::string_view text);

/// Throws base::Error for a formula that cannot be read.
void check_formulas(std::string_view marked_text);

/// On one line and with no styles, as near as characters can come: "θ_2".
std::string plain_text(std::string_view marked_text);

}  // namespace base
