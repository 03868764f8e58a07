#pragma once

// Robots. A DH table gives a chain its joints and limits, and a URDF file gives a chain on it its limits.
// These are worked out again whenever a scene is completed, and are never saved.

#include "scene/world.hpp"

namespace scene {

Quat from_rpy(const RollPitchYaw& rpy);
RollPitchYaw to_rpy(const Quat& rotation);

/// Fills in each robot's `robot`, limits and joints. Throws base::Error naming the field.
void derive_robots(World& world);

/// Takes those out again.
void forget_robots(World& world);

/// A row's least and greatest value, with the defaults.
Pair range_of(const DhRow& row);

/// The chain's hinges and slides, which its `values` are of.
std::vector<std::size_t> valued_joints(const Chain& chain);

/// The axes of the frame that a bone carries, at rest.
inline Quat axes_of(const Chain& chain, std::size_t bone) {
  return chain.robot ? chain.robot->frames[bone].axes : ik::no_turn;
}

/// The chain `arm`, between two links of a URDF, with its target where its tip is.
Chain arm_of(const RigUse& use, int root, int tip);

}  // namespace scene
