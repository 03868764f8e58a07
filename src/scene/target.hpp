#pragma once

#include "scene/world.hpp"

namespace scene {

int motion_count(const Target& target);

/// Whether the target stays in one place.
inline bool is_fixed(const Target& target) { return target.held.has_value(); }

/// For a target that needs nothing but the time: a point, an orbit, an eight, jumps or keys.
Vec3 point_at(const Target& target, double time);

/// The line that such a target travels when it is not held; empty if it has none.
std::vector<Vec3> path_of(const Target& target);

void move_target(Target& target, const Vec3& offset);

/// The ground's height under x: straight between its points, level beyond them, and 0 with none.
double ground_height(const World& world, double x);

}  // namespace scene
