// Props: flat capsules, and the same as solids that a skin can hide.

#include <glm/gtc/quaternion.hpp>

#include <cmath>

#include "picture/canvas.hpp"

namespace picture {
namespace {

Color prop_color(const Canvas& canvas) { return mix(canvas.theme.warning, canvas.theme.solid, 0.45); }

void add_capsule(Solid& solid, const Vec3& from, const Vec3& to, double radius) {
  constexpr int sides = 14;
  constexpr int rings = 10;  // Half of them round each end.
  const Vec3 along = ik::direction_or(to - from, {0, 1, 0});
  const auto corner = [&](int ring, int side) {
    const bool far = ring >= rings / 2;
    const double rise = ik::pi * (ring - far) / (rings - 2);
    const Vec3 normal =
        ik::turn_about(along, 2 * ik::pi * side / sides) * ik::perpendicular(along) * std::sin(rise) -
        along * std::cos(rise);
    solid.corners.push_back({(far ? to : from) + normal * radius, normal});
  };
  for (int ring = 0; ring + 1 < rings; ++ring) {
    for (int side = 0; side < sides; ++side) {
      for (const auto& [up, round] : {std::pair(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}})
        corner(ring + up, side + round);
    }
  }
}

}  // namespace

void draw_props(const Canvas& canvas) {
  for (std::size_t i = 0; i < canvas.frame.props.size(); ++i) {
    const play::Placement& place = canvas.frame.props[i];
    for (const scene::Part& part : canvas.world().props[i].parts) {
      const double radius = part.radius * canvas.projection.scale;
      canvas.add(Capsule{canvas.projection(place.carry(part.from)), canvas.projection(place.carry(part.to)),
                         radius, prop_color(canvas)});
      canvas.handle_line({Handle::Kind::prop, i}, place.carry(part.from), place.carry(part.to), radius + 2);
    }
  }
}

Solid props_as_solid(const Canvas& canvas) {
  Solid solid{.color = prop_color(canvas)};
  for (std::size_t i = 0; i < canvas.frame.props.size(); ++i) {
    const play::Placement& place = canvas.frame.props[i];
    for (const scene::Part& part : canvas.world().props[i].parts)
      add_capsule(solid, place.carry(part.from), place.carry(part.to), part.radius);
  }
  return solid;
}

}  // namespace picture
