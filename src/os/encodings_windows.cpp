#ifdef _WIN32

#include <windows.h>
// These need windows.h first.
#include <shlwapi.h>
#include <wincrypt.h>

#include "os/encodings.hpp"

namespace os {

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  auto size = static_cast<DWORD>(text.size() + 1);
  CryptBinaryToStringA(reinterpret_cast<const BYTE*>(bytes.data()), static_cast<DWORD>(bytes.size()),
                       CRYPT_STRING_BASE64 | CRYPT_STRING_NOCRLF, text.data(), &size);
  return text;
}

std::string decode_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  auto size = static_cast<DWORD>(bytes.size());
  const bool read = CryptStringToBinaryA(text.c_str(), size, CRYPT_STRING_BASE64,
                                         reinterpret_cast<BYTE*>(bytes.data()), &size, nullptr, nullptr);
  bytes.resize(read ? size : 0);
  return bytes;
}

std::string decode_uri(const std::string& uri) {
  std::string text = uri;
  if (FAILED(UrlUnescapeA(text.data(), nullptr, nullptr, URL_UNESCAPE_INPLACE))) return uri;
  return text.substr(0, text.find('\0'));
}

}  // namespace os

#endif
