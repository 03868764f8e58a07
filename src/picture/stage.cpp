// What chains stand among: obstacles, bodies and the rig.

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>

#include "picture/canvas.hpp"
#include "rig/rig.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"

namespace picture {

void draw_obstacles(Canvas& canvas) {
  const auto& obstacles = canvas.world().obstacles;
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const Vec2 at = canvas.projection(obstacles[i].center);
    // Bones keep their centre lines outside the sphere, so its skin is drawn a bone's width inside.
    const double radius = obstacles[i].radius * canvas.projection.scale;
    const double solid = std::max(radius - 6, radius / 2);
    canvas.handle({Handle::Kind::obstacle, i}, obstacles[i].center, solid);
    canvas.disc(at, radius, faded(canvas.theme.solid, 0.3));
    canvas.disc(at, solid, canvas.theme.solid);
    canvas.disc(at - 0.3 * solid, 0.3 * solid, faded(rgb(0xffffff), 0.1));
    canvas.labels.avoid(at, at, radius);
  }
}

void draw_body(Canvas& canvas, std::size_t body) {
  const auto& parts = canvas.world().bodies[body].parts;
  const ik::Mat4& to_world = canvas.frame.bodies[body].to_world;
  for (const bool edge : {true, false}) {
    for (const scene::Part& part : parts) {
      const Vec2 from = canvas.projection(ik::transform_point(to_world, part.from));
      const Vec2 to = canvas.projection(ik::transform_point(to_world, part.to));
      canvas.add(Capsule{from, to, part.radius * canvas.projection.scale + (edge ? 1.5 : 0),
                         edge ? canvas.theme.muted : canvas.theme.solid});
    }
  }
}

void draw_rig(const Canvas& canvas, const std::vector<Facet>& ground) {
  const auto& use = canvas.world().rig;
  if (!use) return;
  const rig::Rig& rig = *use->data;
  const Projection& projection = canvas.projection;
  const scene::Show& show = canvas.scene.show;
  const bool skinned = show.mesh && !rig.meshes.empty();
  if (skinned) {
    ik::Mat4 to_picture{1};
    for (int axis = 0; axis < 3; ++axis)
      to_picture[axis] =
          glm::dvec4{projection.right[axis], -projection.up[axis], projection.toward[axis], 0} *
          projection.scale;
    to_picture[3] = {projection(Vec3{0}), -glm::dot(projection.center, projection.toward) * projection.scale,
                     1};
    Skin skin{use->data, canvas.frame.matrices, show.xray || canvas.map ? 0.35 : 1};
    skin.meshes = scene::shown_meshes(*use);
    for (ik::Mat4& matrix : skin.matrices) matrix = to_picture * matrix;
    skin.solids = {Solid(), props_as_solid(canvas)};
    for (const Facet& facet : ground) {
      for (const int corner : {0, 1, 2, 0, 2, 3})
        skin.solids[0].corners.push_back({facet[corner], {0, 1, 0}});
    }
    for (Solid& solid : skin.solids) {
      for (auto& [position, normal] : solid.corners)
        std::tie(position, normal) =
            std::pair(ik::transform_point(to_picture, position), glm::dmat3(to_picture) * normal);
    }
    canvas.add(std::move(skin));
  }
  if (!show.skeleton) return;
  const auto place = [&](int node) { return Vec3(canvas.frame.matrices[node][3]); };
  const Color color = skinned ? canvas.theme.accent : faded(canvas.theme.text, 0.8);
  for (const int joint : rig.joints) {
    if (const int parent = rig::parent_joint(rig, joint); parent >= 0)
      canvas.add(Capsule{projection(place(parent)), projection(place(joint)), 0.8, color});
  }
  for (const int joint : rig.joints) {
    const bool picked = canvas.editing && canvas.editing->picked_joint == joint;
    canvas.handle({Handle::Kind::rig_joint, static_cast<std::size_t>(joint)}, place(joint), 2);
    canvas.disc(projection(place(joint)), picked ? 6 : 2.4, picked ? canvas.theme.target : color);
  }
}

}  // namespace picture
