#include "rig/solids.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace rig {
namespace {

struct Ring {
  ik::Vec3 center;
  double radius;
};

std::vector<glm::vec3> through_rings(const std::vector<Ring>& rings, const ik::Vec3& along) {
  constexpr int sides = 20;
  std::vector<ik::Vec3> spokes;
  spokes.reserve(sides);
  for (int side = 0; side < sides; ++side)
    spokes.push_back(ik::turn_about(along, 2 * ik::pi * side / sides) * ik::perpendicular(along));
  std::vector<glm::vec3> corners;
  for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (int side = 0; side < sides; ++side) {
      for (const auto& [up, round] : {std::pair(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}})
        corners.emplace_back(rings[ring + up].center +
                             spokes[(side + round) % sides] * rings[ring + up].radius);
    }
  }
  return corners;
}

}  // namespace

std::vector<glm::vec3> box(const ik::Vec3& size) {
  std::vector<glm::vec3> corners;
  for (int face = 0; face < 6; ++face) {
    const double sign = face < 3 ? 1 : -1;
    for (const auto& [u, v] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
      ik::Vec3 corner;
      corner[face % 3] = sign;
      corner[(face + 1) % 3] = u * sign;
      corner[(face + 2) % 3] = v;
      corners.emplace_back(corner * size / 2.0);
    }
  }
  return corners;
}

std::vector<glm::vec3> cylinder(const ik::Vec3& from, const ik::Vec3& to, double radius) {
  return through_rings({{from, 0}, {from, radius}, {to, radius}, {to, 0}},
                       ik::direction_or(to - from, {0, 0, 1}));
}

std::vector<glm::vec3> capsule(const ik::Vec3& from, const ik::Vec3& to, double radius) {
  constexpr int steps = 5;  // Round each end.
  const ik::Vec3 along = ik::direction_or(to - from, {0, 0, 1});
  std::vector<Ring> rings;
  for (int ring = 0; ring <= 2 * steps + 1; ++ring) {
    const bool far = ring > steps;
    const double rise = ik::pi * (ring - far) / (2 * steps);
    rings.push_back({(far ? to : from) - along * (radius * std::cos(rise)), radius * std::sin(rise)});
  }
  return through_rings(rings, along);
}

}  // namespace rig
