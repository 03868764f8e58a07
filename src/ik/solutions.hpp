#pragma once

// Every pose that meets a problem's goals. This allocates.

#include <vector>

#include "ik/problem.hpp"

namespace ik {

struct Solutions {
  std::vector<std::vector<JointPose>> poses;
  /// The body has freedom to spare, so its solutions are endless. `poses` are then steps along one path
  /// through them, in order.
  bool is_self_motion = false;
};

/// Descends from `near` and from seeded random poses, whatever the problem's solver. Poses that differ only
/// by whole turns are one, which is given on the turns nearest to `near`.
Solutions find_solutions(const Problem& problem, std::span<const JointPose> near, Workspace& workspace);

}  // namespace ik
