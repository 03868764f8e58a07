#pragma once

#include <string_view>

#include "base/image.hpp"

namespace rig {

/// A PNG or JPEG, scaled down to at most 2048 px a side. Throws base::Error with the cause.
base::Image decode_texture(std::string_view bytes);

}  // namespace rig
