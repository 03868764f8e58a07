#include "image/data_uri.hpp"

#include "image/png.hpp"
#include "os/encodings.hpp"

namespace image {

std::string data_uri(const base::Image& pixels) {
  return "data:image/png;base64," + os::base64(encode_png(pixels, ""));
}

}  // namespace image
