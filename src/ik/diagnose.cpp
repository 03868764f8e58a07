#include <cmath>
#include <utility>

#include "ik/solvers.hpp"

namespace ik::detail {
namespace {

constexpr int probe_steps = 12;

double miss_of(const Job& job, std::size_t effector) {
  return glm::distance(job.effectors[effector].target, job.joints[job.effectors[effector].joint]);
}

/// Whether more iterations would be of little use to this effector. Slow progress looks the same as none from
/// outside, so this descends a little further with a faster method, and then goes back.
bool at_dead_end(Job& job, std::size_t effector) {
  const double miss = miss_of(job, effector);
  Trace* const trace = std::exchange(job.trace, nullptr);
  job.before_trial = job.rotations;
  double caution = first_caution;
  bool dead_end = true;
  for (int i = 0; i < probe_steps && dead_end; ++i) {
    marquardt_step(job, caution);
    dead_end = miss_of(job, effector) > std::max(miss / 2, job.settings.tolerance);
  }
  restore(job, job.before_trial);
  job.trace = trace;
  return dead_end;
}

/// The nearest hub above a joint, whose other branches may be holding it back.
int hub_above(const Job& job, int joint) {
  int hub = job.links[joint].parent;
  while (hub != none && !is_hub(job, hub)) hub = job.links[hub].parent;
  return hub;
}

}  // namespace

std::optional<int> blame(const Job& job, std::size_t effector, const Vec3& point) {
  constexpr double nudge = 1e-4;  // Radians.
  const Vec3 force = direction_or(job.effectors[effector].target - point, Vec3(0));
  std::optional<int> worst;
  double most = 0;
  for (int j = 0; j <= tip_of(job); ++j) {
    const Link& link = job.links[j];
    const bool binding = binds(link.limit, link.bone, job.rotations[j]);
    if (!carries(job, j, effector) || !(binding || std::holds_alternative<Hinge>(link.limit))) continue;

    // Give way to the force a little, and see how much of that the limit takes back.
    const Vec3 arm = point - job.joints[j];
    const Vec3 torque = glm::conjugate(parent_frame(job, j)) * glm::cross(arm, force);
    const Quat pushed = turn_by(torque * (nudge / (job.size + glm::length(point)))) * job.rotations[j];
    const Quat taken_back = constrain(link.limit, link.bone, pushed) * glm::conjugate(pushed);
    const double resistance = glm::length(turn_vector(taken_back)) / nudge;

    // Every hinge resists turns off its axis, so the end of a range counts for more.
    const double score = binding ? 10 * resistance + 1e-3 : resistance + 1e-6;
    if (score > most) {
      most = score;
      worst = j;
    }
  }
  return worst;
}

Result diagnose(Job& job, std::size_t effector) {
  const auto [joint, target] = job.effectors[effector];
  Result result{.iterations = job.iterations, .error = miss_of(job, effector), .restarted = job.restarted};
  const auto with = [&](Status status) {
    result.status = status;
    return result;
  };
  if (result.error <= job.settings.tolerance) return with(Status::reached);

  const Reach reach = reach_between(job, 0, joint);
  const double distance = glm::length(target);
  if (distance > reach.outer * (1 + 1e-12)) return with(Status::too_far);
  if (distance < reach.inner * (1 - 1e-12)) return with(Status::too_close);

  const bool analytic = job.settings.solver == Solver::two_bone;
  const std::optional<int> blamed = job.limited ? blame(job, effector, job.joints[joint]) : std::nullopt;
  const int hub = job.effectors.size() > 1 ? hub_above(job, joint) : none;
  const bool binding =
      blamed && binds(job.links[*blamed].limit, job.links[*blamed].bone, job.rotations[*blamed]);
  const bool stopped =
      (binding && job.stuck) || analytic || ((blamed || hub != none) && at_dead_end(job, effector));
  if (!stopped) return with(Status::out_of_iterations);

  if (hub != none && !binding) {
    const bool outward = squared(target - job.joints[hub]) > squared(job.joints[joint] - job.joints[hub]);
    return with(outward ? Status::too_far : Status::too_close);
  }
  const bool softened =
      analytic && !binding && job.settings.soften > 0 && distance > reach.outer * (1 - job.settings.soften);
  if (!blamed || softened) return with(Status::too_far);
  result.limited_joint = blamed;
  return with(Status::limited);
}

}  // namespace ik::detail
