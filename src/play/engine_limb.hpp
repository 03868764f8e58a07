#pragma once

// A chain as an engine's skeleton has it.

#include "ik/cut.hpp"
#include "play/frame.hpp"

namespace play {

/// Gives a chain's limb its armature. `cut` is the chain's own, or null off a rig. The goal must be complete.
void set_armature(const Chain& chain, const ik::Cut* cut, const Frame& frame, ChainFrame& state);

}  // namespace play
