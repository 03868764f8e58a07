#pragma once

// The classic IK bugs, so that lessons can show them. None has a solver of its own: a bug in a solver is its
// textbook variant, and the others are bugs in what is done round it.

#include "play/chain_frame.hpp"

namespace play {

inline bool makes(const Chain& chain, Mistake mistake) { return chain.broken && chain.mistake == mistake; }

inline bool is_mistaken(const Chain& chain) { return chain.broken && chain.mistake != Mistake::none; }

Tuning tuning_with_mistake(const Chain& chain);

/// With no pole, the bend comes from the world's up. Returns whether the goal has been given such a pole,
/// which is for the solve alone and not to be drawn.
bool bend_by_world_up(const Chain& chain, ChainFrame& state);

/// Takes each bone's world rotation for its local one. `joints` are the chain's, in the body that `pose` is
/// of.
void write_world_as_local(std::span<const int> joints, std::span<ik::JointPose> pose);

/// Code that goes on where the textbook variant stops shows NaN for every joint below the root.
void spread_nan(const Chain& chain, ChainFrame& state);

}  // namespace play
