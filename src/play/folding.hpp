#pragma once

// A real limb is not two bones and a hinge: it has twist bones, and its clip turns the knee a little off its
// axis. Both are folded into the bones, which leaves a body that the solvers take as it is.

#include "play/assembly.hpp"

namespace play {

/// Whether the assembly has such a hinge, twist bones under `two-bone`, or a swivel.
bool needs_folding(const Assembly& assembly);

/// `solve`, for such an assembly.
void solve_folded(Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution, base::Stop stop,
                  ik::History* history, ik::Trace* trace);

}  // namespace play
