#pragma once

#include "scene/world.hpp"

namespace scene {

/// Under a point, whose y plays no part. It is linear between the given heights, held beyond them, and 0 with
/// none.
double ground_height(const Ground& ground, const Vec3& point);

/// The x and the z at which the ground has a crease or an edge, ascending.
std::array<std::vector<double>, 2> ground_creases(const Ground& ground);

/// Sets the height at a corner where two creases meet. Those up to the next creases follow, so the facets
/// stay flat.
void move_corner(Ground& ground, const Vec3& corner, double height);

enum class Terrain { flat, slope, steps, bumps };

/// It rises along X or Z, whichever is nearer to `forward`, for a walker at `start`. `height` is that of a
/// person with legs like its own.
Ground make_ground(Terrain terrain, const Vec3& start, const Vec3& forward, double height);

}  // namespace scene
