#pragma once

#include <string>

#include "base/image.hpp"

namespace image {

std::string base64(std::string_view bytes);

/// As a PNG in a "data:" URI.
std::string data_uri(const base::Image& pixels);

}  // namespace image
