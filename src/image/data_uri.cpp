#include "image/data_uri.hpp"

#include <glib.h>

#include <memory>

#include "image/png.hpp"

namespace image {

std::string base64(std::string_view bytes) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return text.get();
}

std::string data_uri(const base::Image& pixels) {
  return "data:image/png;base64," + base64(encode_png(pixels, ""));
}

}  // namespace image
