#pragma once

// A scene's motion as keys on nodes.

#include "base/job.hpp"
#include "rig/rig.hpp"
#include "scene/world.hpp"

namespace bake {

/// Whether a rig goes across the ground, or stays where it began for a game to move.
enum class Travel { root_motion, left_out };

struct Motion {
  rig::Clip on_rig;
  /// The chains that are on no rig as one skeleton, with one clip.
  rig::Rig plain;
  std::vector<double> times;       ///< Of the keys.
  std::vector<double> clip_times;  ///< Where the rig's own clip is at each.
};

/// The solved motion, with a key on every frame and one at the timeline's end. What stays at rest has no
/// keys, unless a chain or the rig's clip moves it. The chains in `before_ik`, which are in an engine, have
/// their input poses, and then other plain chains are left out.
base::Job<Motion> record_motion(scene::World world, std::vector<std::string> before_ik, Travel travel,
                                base::Stop stop);

}  // namespace bake
