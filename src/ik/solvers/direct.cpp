#include "ik/solvers/direct.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/classic/ccd.hpp"
#include "ik/classic/fabrik.hpp"
#include "ik/core/from_points.hpp"
#include "ik/guards/guards.hpp"

namespace ik::detail {
namespace {

void place_short(ShortChain& chain) {
  Quat frame = chain.rotations[0];
  Vec3 position = chain.positions[0] = Vec3(0);
  for (std::size_t i = 0; i < chain.count; ++i) {
    if (i > 0) frame = product(frame, chain.rotations[i]);
    chain.positions[i + 1] = position += turned(frame, chain.bones[i]);
  }
}

}  // namespace

[[gnu::flatten]] std::optional<DirectResult> direct_sweeps(ShortChain& chain, const Vec3& target,
                                                           const Settings& settings) {
  std::array<double, ShortChain::most_bones> lengths;
  double total = 0;
  double longest = 0;
  for (std::size_t i = 0; i < chain.count; ++i) {
    total += lengths[i] = glm::length(chain.bones[i]);
    longest = std::max(longest, lengths[i]);
    chain.rotations[i] = unit(chain.rotations[i]);
  }
  // Near an end of the reach there is a guard.
  const double distance = glm::length(target);
  const double margin = 2 * negligible * total;
  const bool inside = distance < total - margin && distance > 2 * longest - total + margin;
  const bool beyond = distance > total + margin + settings.tolerance;
  if (!(inside || beyond) || settings.tolerance < margin || settings.iterations <= 0 || total == 0)
    return std::nullopt;

  const std::span points(chain.positions.data(), chain.count + 1);
  const std::span<const double> bones(lengths.data(), chain.count);
  place_short(chain);
  double cost = squared(target - points.back());
  DirectResult result;
  if (beyond && settings.solver == Solver::fabrik) {
    classic::straighten(points, bones, target);
    result.iterations = 1;
  } else {
    for (; std::sqrt(cost) > settings.tolerance && result.iterations < settings.iterations;
         ++result.iterations) {
      const auto unheard = [](Pass, int) {};
      settings.solver == Solver::fabrik ? classic::fabrik(points, bones, target, unheard)
                                        : classic::ccd(points, target, unheard);
      const double before = std::exchange(cost, squared(target - points.back()));
      if (!(cost <= deadlocked * before)) return std::nullopt;
    }
  }
  if (result.iterations == 0) return std::nullopt;

  rotations_from_points(
      points, [&](std::size_t i) { return chain.bones[i]; },
      [&](std::size_t i) { return unit(chain.input[i]); },
      [&](std::size_t i, const Quat& rotation, const Quat&) { chain.rotations[i] = rotation; });
  result.error = glm::length(target - points.back());
  if (!std::isfinite(cost + chain.rotations[chain.count - 1].w)) return std::nullopt;
  if (result.error > settings.tolerance) result.status = beyond ? Status::too_far : Status::out_of_iterations;
  return result;
}

std::optional<Outcome> solve_directly(const Problem& problem, std::span<JointPose> pose,
                                      const Extras& extras) {
  const std::span<const Joint> joints = problem.body.joints;
  if (problem.tasks.size() != 1 || extras.history || extras.results.size() > 1 ||
      !problem.body.stretches.empty() || !has_direct_solve(problem.settings, joints.size() - 1, false) ||
      pose.size() != joints.size() || problem.input.size() != joints.size()) {
    return std::nullopt;
  }
  const Task& task = problem.tasks[0];
  const auto* position = std::get_if<Position>(&task.kind);
  ShortChain chain;
  chain.count = joints.size() - 1;
  if (!position || position->joint != std::ssize(joints) - 1 || task.weight != 1 || task.tolerance)
    return std::nullopt;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    const bool free = std::holds_alternative<Free>(joints[j].type);
    const bool fits = j < chain.count ? free : std::holds_alternative<Fixed>(joints[j].type) || free;
    if (!fits || joints[j].parent != static_cast<int>(j) - 1 || problem.input[j].shift != Vec3(0) ||
        pose[j].shift != Vec3(0))
      return std::nullopt;
    if (j == chain.count) break;
    chain.bones[j] = joints[j + 1].offset;
    chain.input[j] = problem.input[j].rotation;
    chain.rotations[j] = pose[j].rotation;
  }
  const Vec3 target = in_body_space(problem.body, position->target);
  const auto result = problem.settings.solver == Solver::two_bone
                          ? direct_two_bone(chain, target, std::nullopt, 1, problem.settings)
                          : direct_sweeps(chain, target, problem.settings);
  if (!result || (!extras.diagnose && !extras.results.empty() && result->status != Status::reached))
    return std::nullopt;
  for (std::size_t j = 0; j < chain.count; ++j) pose[j].rotation = chain.rotations[j];
  pose.back() = project(joints.back().type, {.input = problem.input.back()}, pose.back());
  if (!extras.results.empty()) extras.results[0] = {result->status, result->error};
  return Outcome{.reached = result->status == Status::reached, .iterations = result->iterations};
}

}  // namespace ik::detail
