#pragma once

// A limb with a free root that cannot reach pulls the spine and the pelvis along, while the other limbs hold
// on.

#include "play/frame.hpp"

namespace play {

/// Whether a chain's target only keeps up with its own tip, so that it goes wherever the body goes.
bool goes_with_body(const Chain& chain);

/// Moves the torso's joints, if any limb needs that.
void pull_torso(Frame& frame);

}  // namespace play
