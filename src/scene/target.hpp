#pragma once

#include "scene/world.hpp"

namespace scene {

inline bool has_motion(const Target& target) { return !target.as<std::monostate>(); }

/// The lap of an orbit or an eight; null for other motions.
const Orbit* lap_of(const Target& target);

/// The chain whose target this one uses.
std::size_t target_owner(const World& world, std::size_t chain);

/// Whether the target stays in one place.
inline bool is_fixed(const Target& target) { return target.held.has_value(); }

/// Whether it needs nothing but the time.
inline bool is_timed(const Target& target) {
  return target.held || lap_of(target) || target.as<Jumps>() || target.as<Keys>();
}

/// For a target that needs nothing but the time: a point, an orbit, an eight, jumps or keys.
Vec3 point_at(const Target& target, double time);

/// The line that such a target travels when it is not held; empty if it has none.
std::vector<Vec3> path_of(const Target& target);

void move_target(Target& target, const Vec3& offset);

}  // namespace scene
