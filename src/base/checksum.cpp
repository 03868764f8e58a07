#include "base/checksum.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace base {
namespace {

constexpr std::size_t checksum_digits = 16;
constexpr std::string_view checksum_label = blank_checksum.substr(0, blank_checksum.size() - checksum_digits);

}  // namespace

std::string fingerprint(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

std::string with_checksum(std::string bytes) {
  bytes.replace(bytes.find(blank_checksum) + checksum_label.size(), checksum_digits, fingerprint(bytes));
  return bytes;
}

bool fits_checksum(std::string bytes) {
  const std::size_t at = bytes.find(checksum_label);
  if (at == std::string::npos) return false;
  const std::string digits = bytes.substr(at + checksum_label.size(), checksum_digits);
  return digits == fingerprint(bytes.replace(at, blank_checksum.size(), blank_checksum));
}

}  // namespace base
