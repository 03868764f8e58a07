#pragma once

// A rig on the ground.

#include "play/frame.hpp"

namespace play {

/// Carries the rig to its place over the ground, moves the goals of its planted feet onto that ground, and
/// lowers the pelvis until they are in reach. Those goals must be the clip's on entry.
void stand_rig(Frame& frame);

}  // namespace play
