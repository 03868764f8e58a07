#include "scene/target.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace scene {
namespace {

Vec3 on_lap(const Orbit& orbit, bool eight, double angle) {
  const double u = orbit.radius * std::cos(angle);
  const double v = orbit.radius * (eight ? std::sin(2 * angle) / 2 : std::sin(angle));
  switch (orbit.plane) {
    case Plane::xz: return orbit.center + Vec3{u, 0, v};
    case Plane::zy: return orbit.center + Vec3{0, v, u};
    default: return orbit.center + Vec3{u, v, 0};
  }
}

}  // namespace

const Orbit* lap_of(const Target& target) {
  return target.as<Eight>() ? target.as<Eight>() : target.as<Orbit>();
}

std::size_t target_owner(const World& world, std::size_t chain) {
  while (world.chains[chain].target.as<SameAs>() && !world.chains[chain].target.held)
    chain = *find_named(world.chains, *world.chains[chain].target.as<SameAs>());
  return chain;
}

Vec3 point_at(const Target& target, double time) {
  if (target.held) return *target.held;
  if (const Orbit* lap = lap_of(target))
    return on_lap(*lap, !target.as<Orbit>(), 2 * ik::pi * time / lap->period + ik::radians(lap->phase));
  if (const auto* jumps = target.as<Jumps>())
    return jumps->points[static_cast<std::uint64_t>(time / jumps->every + 1e-9) % jumps->points.size()];
  return value_at(std::get<Keys>(target.motion), time);
}

std::vector<Vec3> path_of(const Target& target) {
  constexpr int segments = 128;
  std::vector<Vec3> path;
  if (const Orbit* lap = lap_of(target)) {
    for (int i = 0; i <= segments; ++i)
      path.push_back(on_lap(*lap, !target.as<Orbit>(), 2 * ik::pi * i / segments));
  }
  if (const auto* jumps = target.as<Jumps>()) path = jumps->points;
  if (const auto* keys = target.as<Keys>()) {
    for (const Key& key : *keys) path.push_back(key.value);
  }
  return path;
}

void move_target(Target& target, const Vec3& offset) {
  if (target.held) *target.held += offset;
  if (auto* orbit = target.as<Orbit>()) orbit->center += offset;
  if (auto* eight = target.as<Eight>()) eight->center += offset;
  if (auto* jumps = target.as<Jumps>()) {
    for (Vec3& point : jumps->points) point += offset;
  }
  if (auto* keys = target.as<Keys>()) {
    for (Key& key : *keys) key.value += offset;
  }
}

}  // namespace scene
