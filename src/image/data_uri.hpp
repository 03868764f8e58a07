#pragma once

#include <string>

#include "base/image.hpp"

namespace image {

/// As a PNG in a "data:" URI.
std::string data_uri(const base::Image& pixels);

}  // namespace image
