// Props: flat capsules, and the same as solids that a skin can hide.

#include <glm/gtc/quaternion.hpp>

#include <cmath>

#include "picture/canvas.hpp"
#include "rig/solids.hpp"

namespace picture {
namespace {

Color prop_color(const Canvas& canvas) { return mix(canvas.theme.warning, canvas.theme.solid, 0.45); }

void add_capsule(Solid& solid, const Vec3& from, const Vec3& to, double radius) {
  for (const glm::vec3& corner : rig::capsule(from, to, radius))
    solid.corners.push_back({corner, Vec3(corner) - ik::nearest_on_bone(from, to - from, corner)});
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
