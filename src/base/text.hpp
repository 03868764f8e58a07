#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace base {

/// ASCII letters only, whatever the locale.
std::string lower(std::string_view text);

/// The candidate with the fewest edits from `word`, letter case aside; empty if there are none.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// In these two, what is not UTF-8 becomes U+FFFD.
std::string valid_utf8(std::string_view text);
std::u32string code_points(std::string_view text);

std::string to_utf8(std::u32string_view letters);

/// Without the byte-order mark that some editors begin UTF-8 with.
std::string_view without_bom(std::string_view text);

/// All of `text` as a finite number, whatever the locale.
std::optional<double> to_number(std::string_view text);

/// With a true minus sign, and never "-0.0".
std::string number_text(double value, int decimals);

}  // namespace base
