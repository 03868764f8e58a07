#pragma once

// The shape of a chain on a rig, at rest.

#include "scene/world.hpp"

namespace scene {

/// Its joints in metres, with its end if it has one.
std::vector<Vec3> rest_points(const RigUse& use, const Chain& chain);

/// The one inner joint at which the chain can bend as two bones: any others are fixed, or lie in line.
std::optional<std::size_t> elbow_of(const RigUse& use, const Chain& chain, const Tuning& tuning);

/// The joints that have no limit and should not bend: twist bones, and for `two-bone` all but the elbow.
std::vector<std::size_t> twist_joints(const RigUse& use, const Chain& chain);

/// From a joint to the far end of what it moves: a node below it, its skin, or else one more bone.
Vec3 visible_end(const RigUse& use, int joint);

}  // namespace scene
