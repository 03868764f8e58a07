#include "rig/names.hpp"

#include <charconv>
#include <unordered_map>
#include <unordered_set>

namespace rig {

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
