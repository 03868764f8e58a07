#pragma once

#include "picture/picture.hpp"

namespace picture {

/// The part of a skin that lies within `visible`, at `scale` pixels a point. None if there is none.
std::optional<Bitmap> bitmap_of(const Skin& skin, double scale, const Rect& visible);

/// The picture with a bitmap in place of each skin.
Picture with_bitmaps(Picture picture, double scale);

}  // namespace picture
