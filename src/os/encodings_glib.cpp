#ifndef _WIN32

#include <glib.h>

#include <memory>

#include "os/encodings.hpp"

namespace os {

std::string base64(std::string_view bytes) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return text.get();
}

std::string decode_uri(const std::string& uri) {
  const std::unique_ptr<char, decltype(&g_free)> text(g_uri_unescape_string(uri.c_str(), nullptr), g_free);
  return text ? text.get() : uri;
}

std::string decode_base64(const std::string& text) {
  gsize size = 0;
  const std::unique_ptr<guchar, decltype(&g_free)> bytes(g_base64_decode(text.c_str(), &size), g_free);
  return {bytes.get(), bytes.get() + size};
}

}  // namespace os

#endif
