#include "image/data_uri.hpp"

#include <glib.h>

#include <memory>

#include "image/png.hpp"

namespace image {

std::string data_uri(const base::Image& pixels) {
  const std::string png = encode_png(pixels, "");
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size()), g_free);
  return std::string("data:image/png;base64,") + text.get();
}

}  // namespace image
