#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace rig {

template <class Number>
Number load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

/// None unless the whole word is a number.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number = 0;
  if constexpr (std::is_integral_v<Number>) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  } else {
    // libc++ has no from_chars for these, and iklab never leaves the C locale.
    const std::string text(word);
    char* end = nullptr;
    number = std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size()) return std::nullopt;
  }
  return number;
}

/// Whether a number from a file is a place in a list of `count`. NaN is not.
inline bool is_index(double number, std::size_t count) {
  return number >= 0 && number < static_cast<double>(count);
}

}  // namespace rig
