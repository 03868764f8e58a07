#pragma once

// A scene's motion as keys on nodes.

#include "base/job.hpp"
#include "rig/rig.hpp"
#include "scene/world.hpp"

namespace bake {

struct Motion {
  rig::Clip on_rig;
  /// The chains that are on no rig as one skeleton, with one clip. It is in the rig's units, if there is one.
  rig::Rig plain;
};

/// The solved motion, with a key on every frame and one at the timeline's end. What stays at rest has no
/// keys, unless a chain turns it. With `before_ik`, that chain, which is in an engine, has its input pose and
/// other plain chains are left out.
base::Job<Motion> record_motion(scene::World world, std::optional<std::string> before_ik, base::Stop stop);

}  // namespace bake
