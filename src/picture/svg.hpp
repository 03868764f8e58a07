#pragma once

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

/// Turns pixels into a URI. The image codecs are no part of the portable core.
using ImageUri = std::string (*)(const base::Image&);

struct SvgOptions {
  Vec2 size{0};
  std::string_view unit;        ///< Of `size`, as CSS names it; empty for pixels.
  std::string_view scene_json;  ///< Embedded, unless it is empty.
  ImageUri image_uri = nullptr;
  std::string font_uri;           ///< Of the style's own font.
  const Picture* dark = nullptr;  ///< The same shapes in the colours for a reader who prefers the dark.
};

/// True vectors and real text. A Skin must have been turned into a Bitmap.
std::string to_svg(const Picture& picture, const SvgOptions& options);

}  // namespace picture
