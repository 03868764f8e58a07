#pragma once

// The classic IK bugs, computed for real so that lessons can show them. They are no part of the library.

#include "scene/frame.hpp"

namespace scene {

inline bool makes(const Chain& chain, Mistake mistake) { return chain.broken && chain.mistake == mistake; }

/// Solves as the buggy code would, if the chain's mistake lies in the solve itself. False if it does not.
bool solve_wrongly(const Chain& chain, ChainFrame& frame, ik::Trace* trace);

/// Takes each bone's world rotation for its local one.
void write_world_as_local(const ik::Chain& chain, ik::Pose& pose);

}  // namespace scene
