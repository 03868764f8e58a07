#pragma once

// A file that a command writes carries a checksum of itself. While that fits, nobody has put work into the
// file, and the command may replace it.

#include <string>
#include <string_view>

namespace base {

/// Stands in a file where its checksum is to go.
inline constexpr std::string_view blank_checksum = "iklab-checksum-0000000000000000";

/// Sixteen hex digits. They only have to notice an edit.
std::string fingerprint(std::string_view bytes);

/// Fills in the first `blank_checksum`.
std::string with_checksum(std::string bytes);

/// Whether the bytes are still as `with_checksum` left them.
bool fits_checksum(std::string bytes);

}  // namespace base
