#pragma once

// A rig on the ground.

#include "play/frame.hpp"

namespace play {

/// The joint that the planted legs, and the limbs that pull the body, all hang from; -1 if there is none.
int pelvis_of(const Frame& frame);

/// Carries the rig to its place over the ground, moves the goals of its planted feet onto that ground, and
/// lowers the pelvis until they are in reach. Those goals must be the clip's on entry.
void plant_feet(const ik::Skeleton& skeleton, Frame& frame);

}  // namespace play
