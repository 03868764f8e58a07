#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ik/math.hpp"

namespace rig {

/// Cutting a concave polygon takes up to the cube of its corners in time.
inline constexpr std::size_t max_concave_corners = 256;

bool is_convex(std::span<const ik::Vec3> polygon);

/// Three of the polygon's corners a triangle, wound as it is. One that crosses itself, or has more than
/// `max_concave_corners`, is cut as if it were convex.
std::vector<std::uint32_t> triangulate(std::span<const ik::Vec3> polygon);

}  // namespace rig
