#include "base/text.hpp"

#include <utf8.h>

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

namespace base {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours count one each.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_above(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  // The distance takes quadratic time, and words come from files.
  const auto comparable = [](std::string_view text) { return lower(text.substr(0, 128)); };
  const std::string wanted = comparable(word);
  std::string best;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : candidates) {
    const std::string whole = comparable(candidate);
    // The beginning of a name is as near as one slip.
    const std::size_t edits = whole != wanted && whole.starts_with(wanted) ? 1 : edit_distance(wanted, whole);
    if (edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string valid_utf8(std::string_view text) { return utf8::replace_invalid(text); }
std::u32string code_points(std::string_view text) { return utf8::utf8to32(valid_utf8(text)); }
std::string to_utf8(std::u32string_view letters) { return utf8::utf32to8(letters); }

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::optional<double> to_number(std::string_view text) {
  const std::string digits(text);
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  const bool is_decimal = digits.find_first_not_of("0123456789+-.eE \t") == std::string::npos;
  return is_decimal && end != digits.c_str() && *end == '\0' && std::isfinite(number) ? std::optional(number)
                                                                                      : std::nullopt;
}

std::string number_text(double value, int decimals) {
  if (std::isnan(value)) return "NaN";
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  return value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" + digits : digits;
}

}  // namespace base
