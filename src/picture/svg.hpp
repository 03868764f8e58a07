#pragma once

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

/// Turns pixels into a URI. The image codecs are no part of the portable core.
using ImageUri = std::string (*)(const base::Image&);

/// True vectors and real text, `width` by `height` pixels, with the scene embedded unless that is empty.
/// Skins are left out.
std::string to_svg(const Picture& picture, int width, int height, std::string_view scene_json,
                   ImageUri image_uri);

}  // namespace picture
