#pragma once

#include "play/assembly.hpp"

namespace play {

/// `solve` for one chain whose solver is a script. `pose` gets the rotations that lay each bone along the
/// script's points. A script that fails, stretches a bone or moves the root has not reached.
void solve_scripted(const Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution,
                    base::Stop stop, ik::Trace* trace);

/// Where a script has failed, the chain says why, and has the script's own points so that the fault shows.
void show_script(script::Run run, ChainFrame& state);

}  // namespace play
