#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "ik/solvers/two_bones.hpp"

// The commonest solves need no workspace: a short chain without limits, one target, and no guard that has to
// act. This makes the same calls for them as the general solve does, and gives the same bits, in a third of
// the time.

namespace ik::detail {

struct ShortChain {
  static constexpr std::size_t most_bones = 16;

  std::size_t count = 0;
  std::array<Vec3, most_bones> bones;
  std::array<Quat, most_bones> input;
  std::array<Quat, most_bones> rotations;      ///< The start, and then the result.
  std::array<Vec3, most_bones + 1> positions;  ///< Of the result, from the root.
};

struct DirectResult {
  Status status = Status::reached;
  int iterations = 0;
  double error = 0;
};

/// Whether there is a direct solve for these settings on a free chain.
inline bool has_direct_solve(const Settings& settings, std::size_t bones, bool with_side) {
  if (settings.variant != Variant::iklab || settings.free_root) return false;
  if (settings.solver == Solver::two_bone) return bones == 2;
  const bool sweeps =
      settings.solver == Solver::fabrik || (settings.solver == Solver::ccd && settings.max_turn >= pi);
  return sweeps && !with_side && bones > 0 && bones <= ShortChain::most_bones;
}

// The target and the pole are from the root. These give nothing where the general solve must take over, from
// the start.

std::optional<DirectResult> direct_sweeps(ShortChain& chain, const Vec3& target, const Settings& settings);

inline std::optional<DirectResult> direct_two_bone(ShortChain& chain, const Vec3& target,
                                                   const std::optional<Vec3>& pole, int bend,
                                                   const Settings& settings) {
  const TwoBones bones{chain.bones[0], chain.bones[1], unit(chain.input[0]), unit(chain.input[1])};
  const TwoBonePlan plan = plan_two_bones(bones, target, pole, bend, settings.soften, [&](const Vec3& axis) {
    return side_of_elbow(unit(chain.rotations[0]) * bones.upper, axis);
  });
  const TwoBoneRotations turns = pose_free_two_bones(bones, plan);
  chain.rotations[0] = turns.shoulder;
  chain.rotations[1] = turns.elbow;
  chain.positions[1] = turns.shoulder * bones.upper;
  chain.positions[2] = chain.positions[1] + (turns.shoulder * turns.elbow) * bones.lower;
  const double error = glm::distance(chain.positions[2], target);
  if (pole && !std::isfinite(squared(*pole))) return std::nullopt;
  if (error <= settings.tolerance) return DirectResult{Status::reached, 0, error};

  const double a = glm::length(bones.upper);
  const double b = glm::length(bones.lower);
  const double tolerance = std::max(settings.tolerance, rounding * (a + b));
  const double distance = glm::length(target);
  if (std::isfinite(error) && distance > a + b + tolerance) return DirectResult{Status::too_far, 0, error};
  if (std::isfinite(error) && distance < std::abs(a - b) - tolerance)
    return DirectResult{Status::too_close, 0, error};
  return std::nullopt;
}

/// The same for a whole problem, if it is of that kind.
std::optional<Outcome> solve_directly(const Problem& problem, std::span<JointPose> pose,
                                      const Extras& extras);

}  // namespace ik::detail
