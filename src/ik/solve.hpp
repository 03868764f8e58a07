#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ik/chain.hpp"

namespace ik {

struct Trace;

enum class Solver { two_bone, fabrik, ccd, transpose, dls, robust, look_at };

enum class Status { reached, too_far, too_close, limited, out_of_iterations };

/// "two-bone", "out-of-iterations" and so on.
std::string_view name(Solver solver);
std::string_view name(Status status);

struct Sphere {
  Vec3 center{0};
  double radius = 0;
};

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

struct Settings {
  Solver solver = Solver::fabrik;
  double tolerance = 1e-3;  ///< Stop once the tip is this close.
  int iterations = 10;      ///< The most sweeps or Jacobian steps, restarts included.
  double soften = 0;        ///< `two_bone`: the share of the reach, 0 to 1, over which straightening eases.
  double max_turn = pi;     ///< `ccd`: the most radians that one joint turns in one step.
  double damping = 0.1;     ///< `dls`: as a share of the chain's length.
  double stay = 0;          ///< `dls`: pull toward the input pose, 0 to 1, with motion that spares the tip.
  bool free_root = false;   ///< The root follows, as little as it must, where the tip cannot reach.
};

struct Result {
  Status status = Status::reached;
  int iterations = 0;
  double error = 0;                  ///< Tip to target; for `look_at`, line of sight to target.
  std::optional<int> limited_joint;  ///< With `Status::limited`: the joint whose limit is most in the way.
  bool restarted = false;            ///< `robust` jumped to another pose to reach the target.
};

/// Moves `pose` toward the goal. On entry `pose` is where the solver starts: the input pose, or the last
/// solved one for a warm start. `input` gives the root's position, each bone's roll and the side to bend to.
/// Degenerate geometry gives a status, never NaN; sizes that do not fit throw std::invalid_argument.
/// Allocates nothing once a chain of this size has been solved on the thread.
Result solve(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input, Pose& pose,
             Trace* trace = nullptr);

}  // namespace ik
