#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/classic/dls.hpp"
#include "ik/classic/pseudoinverse.hpp"
#include "ik/classic/transpose.hpp"
#include "ik/core/linearize.hpp"
#include "ik/guards/guards.hpp"

// The guards round a Jacobian step: they change the J, e and λ that the classic formula is given, and how
// much of its Δθ is taken.

namespace ik::detail {
namespace {

/// Scaling a column by s makes its joint move s² as readily.
double column_scale(const State& state, const Dof& dof) {
  return compliance(state.links[dof.joint]) * (dof.local.slides ? state.size : 1);
}

double cost_per_limb(const State& state) {
  return state.cost / static_cast<double>(std::max<std::size_t>(state.effectors.size(), 1));
}

/// Takes the motion that `change` would cause out of the residuals.
void discount(State& state, const Vector& change) {
  state.jacobian.times(change, state.predicted_change);
  add_scaled(state.residuals, state.predicted_change, -1);
}

/// Adds the classic step to `state.delta`. A joint that would pass its limit is frozen there, and the others
/// are solved again. Returns whether any was frozen.
template <class Method>
bool add_bounded_step(State& state, const Method& method) {
  constexpr int most_rounds = 6;
  Jacobian& jacobian = state.jacobian;
  Vector& scales = state.column_scales;
  const std::size_t count = state.dofs.size();
  bool any_frozen = false;

  jacobian.transposed_times(state.residuals, state.gradient);
  if (dot(state.delta, state.delta) > 0) discount(state, state.delta);
  scales.resize(count);
  for (std::size_t d = 0; d < count; ++d) {
    const joints::LocalDof& dof = state.dofs[d].local;
    const bool pressed = state.gradient[d] != 0 && (state.gradient[d] < 0 ? -dof.low : dof.high) < negligible;
    scales[d] = pressed ? 0 : column_scale(state, state.dofs[d]);
    if (scales[d] != 1) jacobian.scale_column(d, scales[d]);
    any_frozen = any_frozen || pressed;
  }

  for (int round = 1;; ++round) {
    method(state.scaled_delta);
    if (!std::isfinite(dot(state.scaled_delta, state.scaled_delta))) return any_frozen;
    bool froze = false;
    state.frozen_delta.assign(count, 0);
    for (std::size_t d = 0; d < count; ++d) {
      const double wanted = state.delta[d] + scales[d] * state.scaled_delta[d];
      const double allowed = std::clamp(wanted, state.dofs[d].local.low, state.dofs[d].local.high);
      if (allowed == wanted || scales[d] == 0) continue;
      state.frozen_delta[d] = (allowed - state.delta[d]) / scales[d];
      state.delta[d] = allowed;
      scales[d] = 0;
      any_frozen = froze = true;
    }
    if (!froze || round == most_rounds) break;
    discount(state, state.frozen_delta);
    for (std::size_t d = 0; d < count; ++d) {
      if (scales[d] == 0) jacobian.scale_column(d, 0);
    }
  }
  for (std::size_t d = 0; d < count; ++d) state.delta[d] += scales[d] * state.scaled_delta[d];
  return any_frozen;
}

/// Linearizes and chooses a step. The result describes it.
template <class Method>
Step choose_step(State& state, const Method& method) {
  linearize(state);
  Step step = describe_jacobian(state);
  state.delta.assign(state.dofs.size(), 0);
  if (add_bounded_step(state, method)) step.guard = Guard::freeze;
  describe_axes(state, step);
  return step;
}

Step choose_damped_step(State& state, double lambda2) {
  // The floor keeps a singular pose solvable.
  const double lambda = std::sqrt(lambda2 + rounding * state.size * state.size);
  Step step = choose_step(
      state, [&](Vector& delta) { classic::dls(state.jacobian, state.residuals, lambda, delta); });
  step.damping = lambda;
  return step;
}

/// Makes the step at this scale, and takes it back unless it lowers the cost.
bool try_step(State& state, double scale) {
  const double before = state.cost;
  state.before_step = state.pose;
  apply_delta(state, scale);
  if (state.cost < before) return true;
  restore(state, state.before_step);
  return false;
}

// Radians a joint may turn in one step. J describes only small turns, and the transpose aims its steps less
// well.
constexpr double most_inverse_turn = radians(45);
constexpr double most_transpose_turn = radians(30);

/// The whole step where it helps, as in the textbook; otherwise halved until it does, instead of shaking.
void take_step(State& state, Step step, double scale, double max_turn) {
  constexpr int most_halvings = 12;
  if (const double largest = largest_delta(state); largest * scale > max_turn) {
    scale = max_turn / largest;
    step.guard = Guard::cap;
  }
  for (int halvings = 0; scale > 0 && !try_step(state, scale); ++halvings) {
    scale = halvings < most_halvings ? scale / 2 : 0;
    step.guard = Guard::halve;
  }
  record_delta(state, std::move(step), scale);
}

}  // namespace

void add_damped_step(State& state, double lambda) {
  add_bounded_step(state,
                   [&](Vector& delta) { classic::dls(state.jacobian, state.residuals, lambda, delta); });
}

double largest_delta(const State& state) {
  double largest = 0;
  for (std::size_t d = 0; d < state.dofs.size(); ++d)
    largest = std::max(largest, std::abs(state.delta[d]) / (state.dofs[d].local.slides ? state.size : 1));
  return largest;
}

void guarded_transpose(State& state) {
  Step step = choose_step(state, [&](Vector& delta) {
    classic::transpose(state.jacobian, state.residuals, state.settings.step_size, delta);
  });
  take_step(state, std::move(step), 1, most_transpose_turn);
}

void guarded_pseudoinverse(State& state) {
  Step step = choose_step(
      state, [&](Vector& delta) { classic::pseudoinverse(state.jacobian, state.residuals, delta); });
  take_step(state, std::move(step), state.settings.step_size.value_or(1), most_inverse_turn);
}

void guarded_dls(State& state) {
  // Damping that grows with the error keeps the chain steady out of reach.
  const double lambda = state.settings.damping * state.size;
  const double miss = std::sqrt(cost_per_limb(state));
  Step step = choose_damped_step(state, lambda * lambda + miss * std::min(miss, state.size) / 2);
  if (step.guard == Guard::none) step.guard = Guard::damping;
  take_step(state, std::move(step), state.settings.step_size.value_or(1), most_inverse_turn);
}

void marquardt_step(State& state, double& mu, Guard guard) {
  constexpr double least_mu = 0.01;
  Step step = choose_damped_step(state, mu * cost_per_limb(state));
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
