#pragma once

// Base64 and percent-decoding: GLib's, or Windows' own.

#include <string>
#include <string_view>

namespace os {

std::string base64(std::string_view bytes);

/// Damaged text gives fewer bytes, or none.
std::string decode_base64(const std::string& text);

/// "a%20b" gives "a b". A name whose percent signs are no escapes stays as it is.
std::string decode_uri(const std::string& uri);

}  // namespace os
