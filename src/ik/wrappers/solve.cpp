#include "ik/solve.hpp"

#include "ik/solvers/direct.hpp"
#include "ik/wrappers/scratch.hpp"

namespace ik {
namespace {

/// `direct(chain, target)` is one of the direct solves.
template <class Direct>
std::optional<Result> solve_short_chain(std::size_t bones, const Chain& chain, const Goal& goal,
                                        const Pose& input, Pose& pose, const Direct& direct) {
  detail::ShortChain short_chain;
  short_chain.count = bones;
  for (std::size_t i = 0; i < bones; ++i) {
    short_chain.bones[i] = chain.rest[i + 1] - chain.rest[i];
    short_chain.input[i] = input.rotations[i];
    short_chain.rotations[i] = pose.rotations[i];
  }
  const Vec3 root = input.joints[0];
  const std::optional<detail::DirectResult> result = direct(short_chain, goal.target - root);
  if (!result) return std::nullopt;
  pose.joints.resize(bones + 1);
  pose.joints[0] = root;
  for (std::size_t i = 0; i < bones; ++i) {
    pose.rotations[i] = short_chain.rotations[i];
    pose.joints[i + 1] = root + short_chain.positions[i + 1];
  }
  return Result{result->status, result->iterations, result->error};
}

[[gnu::flatten]] std::optional<Result> solve_directly(const Chain& chain, const Goal& goal,
                                                      const Settings& settings, const Pose& input,
                                                      Pose& pose) {
  using detail::ShortChain;
  const std::size_t bones = pose.rotations.size();
  if (!chain.limits.empty() || goal.orientation ||
      !detail::has_direct_solve(settings, bones, goal.pole || goal.bend < 0))
    return std::nullopt;
  if (settings.solver != Solver::two_bone) {
    return solve_short_chain(bones, chain, goal, input, pose, [&](ShortChain& each, const Vec3& target) {
      return detail::direct_sweeps(each, target, settings);
    });
  }
  return solve_short_chain(2, chain, goal, input, pose, [&](ShortChain& limb, const Vec3& target) {
    const std::optional<Vec3> pole = goal.pole ? std::optional(*goal.pole - input.joints[0]) : std::nullopt;
    return detail::direct_two_bone(limb, target, pole, goal.bend, settings);
  });
}

}  // namespace

Result solve(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input, Pose& pose,
             Trace* trace) {
  detail::require_fit(chain, input, pose);
  // Even for a direct solve, so that a later one that is not direct finds its room ready.
  detail::Scratch& scratch = detail::thread_scratch(chain.rest.size());
  if (const auto result = trace ? std::nullopt : solve_directly(chain, goal, settings, input, pose))
    return *result;
  detail::load_chain(scratch, chain, input, pose);
  const Result result =
      detail::solve_goal(scratch, {scratch.joints, input.joints[0]}, goal, settings, pose, trace);
  detail::store_positions(scratch, pose);
  return result;
}

}  // namespace ik
