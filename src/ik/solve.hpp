#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ik/chain.hpp"
#include "ik/result.hpp"
#include "ik/solver.hpp"

// One chain in one call: a wrapper round the solve of problem.hpp.

namespace ik {

struct Trace;

/// What is asked of a chain, in the space of its joints.
struct Goal {
  Vec3 target{0};
  std::optional<Vec3> pole;  ///< The chain bends toward this point.
  int bend = 1;  ///< -1 mirrors the pole through the root or, with no pole, flips the input's side.
  /// The last bone's whole turn from rest, rotations[0] * ... * rotations[n-1]. With it `two_bone` also takes
  /// three bones: two to place the wrist and one to point.
  std::optional<Quat> orientation;
  Vec3 forward{1, 0, 0};          ///< `look_at`: the tip's line of sight in rest-pose coordinates.
  std::vector<Sphere> obstacles;  ///< `dls` steers the bones round these with motion that spares the tip.
};

struct Result {
  Status status = Status::reached;
  int iterations = 0;
  double error = 0;                  ///< Tip to target; for `look_at`, line of sight to target.
  std::optional<int> limited_joint;  ///< With `Status::limited`: the joint whose limit is most in the way.
  bool restarted = false;            ///< `robust` jumped to another pose.
  double angle_error = 0;            ///< Radians from the goal's orientation, if it has one.
};

/// Moves `pose` toward the goal. On entry `pose` is where the solver starts: the input pose, or the last
/// solved one for a warm start. `input` gives the root's position, each bone's roll and the side to bend to.
/// Degenerate geometry gives a status, never NaN; sizes that do not fit throw std::invalid_argument.
/// Allocates nothing once a chain of this size has been solved on the thread.
Result solve(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input, Pose& pose,
             Trace* trace = nullptr);

}  // namespace ik
