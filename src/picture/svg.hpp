#pragma once

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

/// True vectors and real text, `width` by `height` pixels, with the scene embedded. Skins are left out.
std::string to_svg(const Picture& picture, int width, int height, std::string_view scene_json);

}  // namespace picture
