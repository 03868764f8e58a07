#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/classic/dls.hpp"
#include "ik/classic/pseudoinverse.hpp"
#include "ik/classic/transpose.hpp"
#include "ik/core/linearize.hpp"
#include "ik/guards/guards.hpp"

// The guards round a Jacobian step: they take a joint that is at its limit out of J, and shorten Δθ. Also
// Levenberg-Marquardt, which is `robust`'s step.

namespace ik::detail {
namespace {

/// Scaling a column by s makes its joint move s² as readily.
double column_scale(const State& state, const Dof& dof) {
  const Link& link = state.links[dof.joint];
  // Marquardt damps each joint by how much it moves the goals, so one that carries many is damped more.
  const int goals = state.solver->solver == Solver::robust ? std::max(link.goals, 1) : 1;
  return std::sqrt(link.compliance) / goals * (dof.local.slides ? state.size : 1);
}

double cost_per_limb(const State& state) {
  return state.cost / static_cast<double>(std::max<std::size_t>(state.effectors.size(), 1));
}

/// Takes the motion that `change` would cause out of the residuals.
void discount(State& state, const Vector& change) {
  state.linear.jacobian.times(change, state.linear.predicted_change);
  add_scaled(state.linear.residuals, state.linear.predicted_change, -1);
}

/// Adds the classic step to `state.linear.delta`. A joint that would pass its limit is frozen there, and the
/// others are solved again. Returns whether any was frozen.
template <class Method>
bool add_bounded_step(State& state, const Method& method) {
  constexpr int most_rounds = 6;
  Jacobian& jacobian = state.linear.jacobian;
  Vector& scales = state.linear.column_scales;
  const std::size_t count = state.linear.dofs.size();
  bool any_frozen = false;

  jacobian.transposed_times(state.linear.residuals, state.linear.gradient);
  if (dot(state.linear.delta, state.linear.delta) > 0) discount(state, state.linear.delta);
  scales.resize(count);
  for (std::size_t d = 0; d < count; ++d) {
    const joints::LocalDof& dof = state.linear.dofs[d].local;
    const bool pressed =
        state.linear.gradient[d] != 0 && (state.linear.gradient[d] < 0 ? -dof.low : dof.high) < negligible;
    scales[d] = pressed ? 0 : column_scale(state, state.linear.dofs[d]);
    if (scales[d] != 1) jacobian.scale_column(d, scales[d]);
    any_frozen = any_frozen || pressed;
  }

  for (int round = 1;; ++round) {
    method(state.linear.scaled_delta);
    if (!std::isfinite(dot(state.linear.scaled_delta, state.linear.scaled_delta))) return any_frozen;
    bool froze = false;
    state.linear.frozen_delta.assign(count, 0);
    for (std::size_t d = 0; d < count; ++d) {
      const double wanted = state.linear.delta[d] + scales[d] * state.linear.scaled_delta[d];
      const double allowed =
          std::clamp(wanted, state.linear.dofs[d].local.low, state.linear.dofs[d].local.high);
      if (allowed == wanted || scales[d] == 0) continue;
      state.linear.frozen_delta[d] = (allowed - state.linear.delta[d]) / scales[d];
      state.linear.delta[d] = allowed;
      scales[d] = 0;
      any_frozen = froze = true;
    }
    if (!froze || round == most_rounds) break;
    discount(state, state.linear.frozen_delta);
    for (std::size_t d = 0; d < count; ++d) {
      if (scales[d] == 0) jacobian.scale_column(d, 0);
    }
  }
  for (std::size_t d = 0; d < count; ++d) state.linear.delta[d] += scales[d] * state.linear.scaled_delta[d];
  return any_frozen;
}

/// Linearizes and chooses a step. The result describes it.
template <class Method>
Step choose_step(State& state, const Method& method) {
  linearize(state);
  Step step = describe_jacobian(state);
  state.linear.delta.assign(state.linear.dofs.size(), 0);
  if (add_bounded_step(state, method)) step.guard = Guard::freeze;
  describe_axes(state, step);
  return step;
}

Step choose_damped_step(State& state, double lambda) {
  lambda = std::max(lambda, invisible * state.size);  // With none at all, a singular pose has no step.
  Step step = choose_step(state, [&](Vector& delta) {
    classic::dls(state.linear.jacobian, state.linear.residuals, lambda, delta);
  });
  step.damping = lambda;
  return step;
}

/// Makes the step at this scale, and takes it back unless it lowers the cost.
bool try_step(State& state, double scale) {
  const double before = state.cost;
  state.saved.step = state.pose;
  apply_delta(state, scale);
  if (state.cost < before) return true;
  restore(state, state.saved.step);
  return false;
}

// Radians a joint may turn in one step. J describes only small turns, and the transpose aims its steps less
// well.
constexpr double most_inverse_turn = radians(45);
constexpr double most_transpose_turn = radians(30);

/// The whole step where it helps, as in the textbook; otherwise halved until it does, instead of shaking.
void take_step(State& state, Step step, double scale, double max_turn) {
  constexpr int most_halvings = 12;
  note_guard(state, step.guard);
  if (const double largest = largest_delta(state); largest * scale > max_turn) {
    scale = max_turn / largest;
    note_guard(state, step.guard = Guard::cap);
  }
  for (int halvings = 0; scale > 0 && !try_step(state, scale); ++halvings) {
    scale = halvings < most_halvings ? scale / 2 : 0;
    step.guard = Guard::halve;
  }
  record_delta(state, std::move(step), scale);
}

}  // namespace

void add_damped_step(State& state, double lambda) {
  add_bounded_step(state, [&](Vector& delta) {
    classic::dls(state.linear.jacobian, state.linear.residuals, lambda, delta);
  });
}

double largest_delta(const State& state) {
  double largest = 0;
  for (std::size_t d = 0; d < state.linear.dofs.size(); ++d)
    largest = std::max(
        largest, std::abs(state.linear.delta[d]) / (state.linear.dofs[d].local.slides ? state.size : 1));
  return largest;
}

void guarded_transpose(State& state) {
  Step step = choose_step(state, [&](Vector& delta) {
    classic::transpose(state.linear.jacobian, state.linear.residuals, state.settings.step_size, delta);
  });
  take_step(state, std::move(step), 1, most_transpose_turn);
}

void guarded_pseudoinverse(State& state) {
  Step step = choose_step(state, [&](Vector& delta) {
    classic::pseudoinverse(state.linear.jacobian, state.linear.residuals, delta);
  });
  take_step(state, std::move(step), state.settings.step_size.value_or(1), most_inverse_turn);
}

void guarded_dls(State& state) {
  Step step = choose_damped_step(state, state.settings.damping * state.size);
  take_step(state, std::move(step), state.settings.step_size.value_or(1), most_inverse_turn);
}

void marquardt_step(State& state, double& mu, Guard guard) {
  constexpr double least_mu = 0.01;
  Step step = choose_damped_step(state, std::sqrt(mu * cost_per_limb(state)));
  const bool helped = try_step(state, 1);
  mu = helped ? std::max(mu / 2, least_mu) : mu * 8;
  if (guard != Guard::none) step.guard = guard;
  record_delta(state, std::move(step), helped ? 1 : 0);
}

bool descend(State& state, const Patience& patience, Guard guard) {
  constexpr double nearly_in_line = 0.01;  // Radians.
  double mu = first_mu;
  bool may_unlock = patience.unlocks;
  int slow_steps = 0;
  while (unfinished(state) && slow_steps < patience.steps) {
    const double before = state.cost;
    begin_iteration(state);
    marquardt_step(state, mu, guard);
    if (state.cost > crawling * before && !state.arrived && may_unlock)
      may_unlock = unlock(state, nearly_in_line) == Unlocking::not_locked;
    slow_steps = state.cost > patience.slow * before ? slow_steps + 1 : 0;
  }
  return !state.arrived && slow_steps >= patience.steps;
}

}  // namespace ik::detail
