#pragma once

// What tells curves and chains apart where colour cannot. Private to this folder.

#include "picture/theme.hpp"

namespace picture {

/// A dot, a square, a triangle, a diamond, and the same again hollow.
void draw_marker(Picture& picture, const Theme& theme, std::size_t kind, const Vec2& at, double radius,
                 Color color);

/// The length of a curve's dashes; 0 for a solid one.
double dash_of(std::size_t kind);

/// Over a solid bone: nothing, a hollow, short or long dashes, or stripes.
void draw_pattern(Picture& picture, const Theme& theme, std::size_t kind, const Capsule& bone);

}  // namespace picture
