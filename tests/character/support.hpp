#pragma once

#include "scene/check.hpp"
#include "scene/ground.hpp"
#include "scene/rigging.hpp"
#include "scene/setup.hpp"
#include "support/scenes.hpp"

namespace support {

using ik::Quat, ik::Vec3;
using scene::World;

/// The built-in figure, set up.
inline World figure(const std::string& clip = "walk") {
  World world = store::scene_of_rig("builtin:character").world;
  world.rig->clip = clip;
  world.duration = 2;
  scene::set_up(world);
  return world;
}

inline World completed(const World& world) {
  scene::Scene scene{.world = world};
  scene::complete(scene, store::load_rig);
  return scene.world;
}

inline scene::Chain& chain(World& world, const std::string& name) {
  return world.chains.at(scene::find_named(world.chains, name).value());
}

inline ik::Mat4 solved(const play::Frame& frame, const std::string& joint) {
  return ik::world_matrices(scaled_skeleton(*frame.world->rig),
                            frame.locals)[find_joint(*frame.world->rig->data, joint)];
}

inline ik::Mat4 in_clip(const play::Frame& frame, const std::string& joint) {
  const scene::RigUse& use = *frame.world->rig;
  return ik::world_matrices(scaled_skeleton(use), clip_locals(use, frame.time))[find_joint(*use.data, joint)];
}

inline double degrees_apart(const ik::Mat4& a, const ik::Mat4& b) {
  return ik::degrees(std::max(ik::angle_between(a[0], b[0]), ik::angle_between(a[1], b[1])));
}

inline void expect_clip_unchanged(const World& world) {
  for_each_frame(completed(world), [&](const play::Frame& frame) {
    const auto clip = ik::world_matrices(scaled_skeleton(*world.rig), clip_locals(*world.rig, frame.time));
    for (const int joint : world.rig->data->joints) {
      ASSERT_LT(glm::distance(clip[joint][3], frame.matrices[joint][3]), 1e-4)
          << joint << " at " << frame.time;
      ASSERT_LT(degrees_apart(clip[joint], frame.matrices[joint]), 0.05) << joint << " at " << frame.time;
    }
  });
}

}  // namespace support
