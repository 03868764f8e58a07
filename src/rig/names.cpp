#include "rig/names.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

namespace rig {
namespace {

/// The length of the UTF-8 sequence that starts `text`, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & 0x7f >> length;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= smallest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

}  // namespace

std::string valid_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    valid += text.substr(0, length);
    if (length == 0) valid += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return valid;
}

void number_repeats(std::span<std::string* const> names) {
  std::unordered_set<std::string> taken;
  for (const std::string* name : names) taken.insert(*name);
  std::unordered_map<std::string, int> uses;
  for (std::string* name : names) {
    int& count = uses[*name];
    if (++count == 1) continue;
    name->push_back('_');
    while (!taken.insert(*name + std::to_string(count)).second) ++count;
    *name += std::to_string(count);
  }
}

std::string decode_uri(std::string_view uri) {
  std::string text;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    auto byte = static_cast<unsigned char>(uri[at]);
    if (byte == '%' && at + 2 < uri.size()) {
      const char* digits = &uri[at + 1];
      unsigned char escaped = 0;
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        at += 2;
      }
    }
    text += static_cast<char>(byte);
  }
  return text;
}

}  // namespace rig
