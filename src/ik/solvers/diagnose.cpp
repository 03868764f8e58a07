#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/core/linearize.hpp"
#include "ik/core/overloaded.hpp"
#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"
#include "ik/tasks/tasks.hpp"

// The verdict on a solve: each task measured on the final pose, and for a missed goal the reason.

namespace ik::detail {
namespace {

/// `too_far` or `too_close`, if no pose at all could meet the goal.
std::optional<Status> impossibility(const State& state, const Task& task) {
  if (const auto* aim = std::get_if<Aim>(&task.kind)) {
    // A line of sight that starts further from the only joint that turns than the target is, and leads away.
    const auto [center, reach] = shell_of(state, aim->joint);
    const bool leads_away =
        glm::dot(state.positions[aim->joint] - center, state.frames[aim->joint] * aim->forward) >= 0;
    const bool inside = glm::distance(center, aim->target) < reach.inner - *task.tolerance;
    return inside && leads_away && reach.inner >= reach.outer ? std::optional(Status::too_close)
                                                              : std::nullopt;
  }
  const auto* position = std::get_if<Position>(&task.kind);
  if (!position || (state.free_joint != none && is_below(state, position->joint, state.free_joint)))
    return std::nullopt;
  const auto [center, reach] = shell_of(state, position->joint);
  const double distance = glm::distance(center, position->target);
  if (distance > reach.outer + *task.tolerance) return Status::too_far;
  if (distance < reach.inner - *task.tolerance) return Status::too_close;
  return std::nullopt;
}

/// Of the joints at their limits, the one that the goal presses hardest against its limit.
std::optional<int> blame(State& state, const Task& task) {
  state.linear.jacobian.rows.clear();
  add_rows(state, task.kind, {state.linear.jacobian.rows, rows_a_goal * state.tasks.size()});
  if (state.linear.jacobian.rows.empty()) return std::nullopt;
  std::optional<int> worst;
  double hardest = 0;
  const auto press = [&](int start, double sign, const auto& point_of) {
    for (int j = start; j != none; j = state.links[j].parent) {
      if (!is_at_limit(state, j)) continue;
      const Link& link = state.links[j];
      const joints::LocalDofs dofs = joints::dofs_of(*link.type, link.context, state.pose[j]);
      for (const joints::LocalDof& dof : std::span(dofs.items).first(dofs.count)) {
        const Vec3 axis = parent_frame(state, j) * dof.axis;
        double push = 0;
        for (const Row& row : state.linear.jacobian.rows) {
          const Vec3 torque = row.angular + glm::cross(point_of(row) - state.positions[j], row.linear);
          push += sign * row.residual * glm::dot(axis, dof.slides ? row.linear * state.size : torque);
        }
        const double room = (push > 0 ? dof.high : -dof.low) / (dof.slides ? state.size : 1);
        if (room <= 2 * invisible && std::abs(push) > hardest) {
          hardest = std::abs(push);
          worst = j;
        }
      }
    }
  };
  const Row first = state.linear.jacobian.rows[0];
  hardest = negligible * state.size * std::sqrt(miss_of(state, task).cost);
  press(first.joint, 1, [](const Row& row) { return row.point; });
  press(first.other, -1, [](const Row& row) { return row.other_point; });
  return worst;
}

/// Slow progress looks the same as none from outside. So this descends a little further with a faster method,
/// clears the blame for each goal that it brings much closer, and goes back.
void clear_those_still_converging(State& state, std::span<TaskResult> results) {
  constexpr int probe_steps = 12;
  constexpr double much_closer = 0.25;  // Of the cost.
  state.saved.misses.clear();
  for (const Task& task : state.tasks)
    state.saved.misses.push_back(is_goal(task.kind) ? miss_of(state, task).cost : 0);
  const Unrecorded probe(state);
  state.saved.trial = state.pose;
  double mu = first_mu;
  bool blamed = true;
  for (int step = 0; step < probe_steps && blamed; ++step) {
    marquardt_step(state, mu, Guard::none);
    blamed = false;
    for (std::size_t t = 0; t < results.size(); ++t) {
      if (results[t].status != Status::limited) continue;
      const Miss miss = miss_of(state, state.tasks[t]);
      if (miss.met || miss.cost < much_closer * state.saved.misses[t]) {
        results[t].status = Status::out_of_iterations;
        results[t].limited_joint.reset();
      }
      blamed = blamed || results[t].limited_joint;
    }
  }
  restore(state, state.saved.trial);
}

}  // namespace

void judge(State& state, std::span<const Task> given, const Extras& extras) {
  const bool spent = state.outcome.iterations >= state.settings.iterations &&
                     state.outcome.breakdown.empty() && !state.outcome.gliding &&
                     (state.solver->takes(Feature::iterations) || state.outcome.iterations > 0);
  if (state.trace) {
    record_error(state, state.error);
    state.trace->guards.resize(state.trace->errors.size());
  }
  bool blamed = false;
  state.outcome.reached = true;
  for (std::size_t t = 0; t < given.size(); ++t) {
    const Task& task = state.tasks[t];
    const bool goal = is_goal(task.kind);
    if (extras.results.empty() && !goal) continue;
    const Miss miss = miss_of(state, task);
    state.outcome.reached = state.outcome.reached && (miss.met || !goal || given[t].weight <= 0);
    if (extras.results.empty()) continue;

    const bool taken = task.weight > 0 || state.solver->takes(feature_of(task.kind)) ||
                       std::ranges::binary_search(state.tip_tasks, static_cast<int>(t));
    TaskResult& result =
        extras.results[t] = {.error = miss.distance, .angle_error = miss.angle, .ignored = !taken};
    if (miss.met) continue;
    const bool pursued = goal && task.weight > 0;
    result.status = pursued && spent ? Status::out_of_iterations : Status::stalled;
    if (!goal || !extras.diagnose) continue;
    if (const auto status = impossibility(state, task)) {
      result.status = *status;
    } else if (is_engine(state.solver->variant)) {
      constexpr double no_progress = 0.99;  // Of the error before the last iteration.
      if (pursued && state.error > no_progress * state.engine.start_error)
        result.limited_joint = state.held_joint;
      if (result.limited_joint) result.status = Status::limited;
    } else if (pursued && state.held_joint && !state.outcome.gliding) {
      result.limited_joint = state.held_joint;
      result.status = Status::limited;
    } else if (pursued && state.limited && !state.outcome.gliding &&
               (result.limited_joint = blame(state, task))) {
      result.status = Status::limited;
      blamed = true;
    }
  }
  if (blamed && spent && !state.stalled) clear_those_still_converging(state, extras.results);
}

}  // namespace ik::detail
