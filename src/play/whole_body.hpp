#pragma once

// A limb with a free root that cannot reach pulls the spine and the pelvis along, while the other limbs hold
// on.

#include "play/frame.hpp"

namespace play {

/// Whether a chain's target only keeps up with its own tip, so that it goes wherever the body goes.
bool goes_with_body(const Chain& chain);

/// The joints that chains can pull, from the pelvis up. The frame's limbs need their nodes.
std::vector<int> pulled_joints(const Frame& frame);

/// Sets `pulls_body` on each chain that does, and moves those joints.
void pull_body(const ik::Skeleton& skeleton, Frame& frame);

}  // namespace play
