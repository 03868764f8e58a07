#pragma once

// The classic IK bugs, so that lessons can show them. None has a solver of its own: a bug in a solver is its
// textbook variant, and the others are bugs in what is done round it.

#include "play/frame.hpp"

namespace play {

inline bool makes(const Chain& chain, Mistake mistake) { return chain.broken && chain.mistake == mistake; }

Tuning tuning_with_mistake(const Chain& chain);

/// The goal to solve for. With no pole, the bend comes from the world's up; `state` is left with no pole to
/// draw.
Goal goal_with_mistake(const Chain& chain, ChainFrame& state);

/// Takes each bone's world rotation for its local one. `joints` are the chain's, in the body that `pose` is
/// of.
void write_world_as_local(std::span<const int> joints, std::span<ik::JointPose> pose);

/// Code that goes on where the textbook variant stops shows NaN for every joint below the root.
void spread_nan(const Chain& chain, ChainFrame& state);

}  // namespace play
