#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/core/linearize.hpp"
#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

// Preferences are pursued in the null space of the goals: with the motion that leaves them where they are.
// The step down a preference's gradient, g, is made to spare the goals by
//
//     Δθ = g − J⁺J g

namespace ik::detail {
namespace {

constexpr double longest_step = 0.3;  // Radians.
constexpr double grazing = 1e-3;      // Of the size: a bone this little into an obstacle's margin stays.

/// In motion, a limb comes out of an S by one short step a frame.
bool is_paced(const State& state, Feature kind) { return kind == Feature::pole && state.continues; }

double weighted_cost(State& state, std::span<const Task> tasks, Feature kind) {
  double sum = 0;
  for (const Task& task : tasks) {
    if (task.weight > 0 && feature_of(task.kind) == kind) sum += task.weight * miss_of(state, task).cost;
  }
  return sum;
}

/// Leaves in `state.linear.delta` the step that would serve the preference best if the body were linear.
void choose_preferred_step(State& state, std::span<const Task> tasks, Feature kind) {
  Jacobian& preference = state.linear.preference_jacobian;
  preference.rows.clear();
  const bool flat = is_flat(state);
  double share = 0;
  for (const Task& task : tasks) {
    if (task.weight == 0 || feature_of(task.kind) != kind) continue;
    add_rows(state, task.kind,
             {preference.rows, preference_rows_a_joint * state.links.size(), std::sqrt(task.weight), flat});
    share = std::max(share, std::min(task.weight, 1.0));
  }
  preference.build(kinematics_of(state));
  state.linear.preference_residuals.clear();
  for (const Row& row : preference.rows) state.linear.preference_residuals.push_back(row.residual);
  preference.transposed_times(state.linear.preference_residuals, state.linear.delta);
  for (std::size_t d = 0; d < state.linear.dofs.size(); ++d) {
    const joints::LocalDof& dof = state.linear.dofs[d].local;
    const double give =
        state.links[state.linear.dofs[d].joint].compliance / (dof.slides ? 1 : state.size * state.size);
    state.linear.delta[d] = std::clamp(state.linear.delta[d] * give, dof.low, dof.high);
  }
  std::ranges::fill(state.linear.residuals, 0);
  add_damped_step(state, holding_damping * state.size);

  Vector& change = state.linear.predicted_change;
  preference.times(state.linear.delta, change);
  const double gain = dot(change, state.linear.preference_residuals);
  const bool helps =
      gain > rounding * dot(state.linear.preference_residuals, state.linear.preference_residuals);
  const double length = helps ? share * gain / dot(change, change) : 0;
  for (double& turn : state.linear.delta) turn *= length;
}

/// The null space is curved, so a straight step along it moves the goals a little: put them back where they
/// were.
void return_to_goals(State& state) {
  constexpr int corrections = 3;
  for (int i = 0; i < corrections; ++i) {
    linearize(state);
    if (state.linear.held_residuals.size() == state.linear.residuals.size())
      add_scaled(state.linear.residuals, state.linear.held_residuals, -1);
    state.linear.delta.assign(state.linear.dofs.size(), 0);
    add_damped_step(state, 10 * holding_damping * state.size);
    apply_delta(state, 1);
  }
}

/// One move toward the most pressing preference that can be helped.
std::optional<Step> preferred_move(State& state, bool& has_reshaped) {
  const double harmless = grazing * grazing * state.size * state.size;
  if (cost_of(state, Feature::avoid) > harmless)
    return null_space_step(state, state.tasks, Feature::avoid, Guard::avoid);
  if (is_asked(state, Feature::pole)) {
    if (swivel_to_poles(state)) return Step{.pass = Pass::pole, .guard = Guard::pole};
    if (!(std::exchange(has_reshaped, true) && is_paced(state, Feature::pole)) &&
        null_space_step(state, state.tasks, Feature::pole, Guard::pole))
      return Step{.pass = Pass::pole, .guard = Guard::pole};
  }
  return null_space_step(state, state.tasks, Feature::stay, Guard::stay);
}

}  // namespace

std::optional<Step> null_space_step(State& state, std::span<const Task> tasks, Feature kind, Guard guard) {
  const double max_turn =
      is_paced(state, kind) ? std::min(longest_step, allowed_turn(state) / 2) : longest_step;
  constexpr int most_halvings = 6;
  constexpr double worthwhile = 0.999;  // Of the preference's cost.
  const double preference_cost = weighted_cost(state, tasks, kind);
  if (preference_cost <= rounding * rounding * state.size * state.size) return std::nullopt;

  const bool was_arrived = state.arrived;
  // A limb that is stretched toward a target out of reach could never dodge, if it might give up nothing.
  const double most_miss =
      std::sqrt(state.cost) * (kind == Feature::avoid ? 1 + grazing : 1) + invisible * state.size;
  const double intrusion =
      std::max(cost_of(state, Feature::avoid), grazing * grazing * state.size * state.size);
  const double wrong_side = cost_of(state, Feature::pole);
  state.saved.trial = state.pose;

  for (int halvings = 0; halvings < most_halvings; ++halvings) {
    linearize(state);
    Step step = describe_jacobian(state);
    state.linear.held_residuals = state.linear.residuals;
    choose_preferred_step(state, tasks, kind);
    const double largest = largest_delta(state);
    const double scale = std::ldexp(std::min(1.0, max_turn / std::max(largest, least_turn)), -halvings);
    if (largest * scale < least_turn) break;
    describe_axes(state, step);
    if (recording(state)) step.delta = state.linear.delta;
    apply_delta(state, scale);
    return_to_goals(state);
    if (kind == Feature::stay && is_asked(state, Feature::pole)) swivel_to_poles(state);

    const bool goals_hold = was_arrived ? state.arrived : std::sqrt(state.cost) <= most_miss;
    const bool others_hold =
        kind == Feature::avoid || (cost_of(state, Feature::avoid) <= intrusion &&
                                   (kind == Feature::pole || cost_of(state, Feature::pole) <= wrong_side));
    const double enough = kind == Feature::stay ? 1 - invisible : worthwhile;
    if (goals_hold && others_hold && weighted_cost(state, tasks, kind) < enough * preference_cost) {
      for (double& turn : step.delta) turn *= scale;
      step.guard = guard;
      return step;
    }
    restore(state, state.saved.trial);
  }
  return std::nullopt;
}

bool pursue_preferences(State& state) {
  if (!is_asked(state, Feature::pole) && !is_asked(state, Feature::stay) && !is_asked(state, Feature::avoid))
    return false;
  state.iteration_is_open = false;
  // The first move ends the iteration that met the goals, so that it is made even when that was the last.
  bool moved = false;
  bool has_reshaped = false;
  for (bool shares = state.outcome.iterations > 0; shares || has_iterations(state); shares = false) {
    const double error = state.error;
    std::optional<Step> step = preferred_move(state, has_reshaped);
    if (!step) break;
    if (!shares) count_iteration(state, error);
    record(state, std::move(*step));
    moved = true;
  }
  return moved;
}

}  // namespace ik::detail
