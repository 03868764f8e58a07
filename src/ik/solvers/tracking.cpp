// At a singular pose two branches of solutions cross, and the last pose is as near to one as to the other.
// The last pose plus the last frame's change is on the branch that the body was following.

#include <algorithm>
#include <cmath>

#include "ik/core/linearize.hpp"
#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik::detail {
namespace {

bool is_mechanism(const State& state) {
  const auto is_simple = [](const Link& link) {
    return link.mobility.kind == Turning::none || link.mobility.kind == Turning::one_axis;
  };
  return (is_asked(state, Feature::orientation) && std::ranges::all_of(state.links, is_simple)) ||
         (is_asked(state, Feature::loop) && (is_flat(state) || std::ranges::all_of(state.links, is_simple)));
}

void predict(State& state) {
  if (state.history->frames < 2) return;
  open_iteration(state);
  const double cost = state.cost;
  state.saved.trial = state.pose;
  for (int j = 0; j <= last_joint(state); ++j) {
    const JointPose& before = state.history->before[j];
    const JointPose& last = state.saved.trial[j];
    set_joint(state, j,
              {glm::normalize(last.rotation * glm::conjugate(before.rotation) * last.rotation),
               2.0 * last.shift - before.shift});
  }
  place(state);
  if (state.cost >= cost) return restore(state, state.saved.trial);
  record(state, Pass::predict, 0);
}

/// What is left within the tolerance would be taken for motion by the next guess.
void refine(State& state) {
  constexpr double fine = 1e-7;  // Of the size.
  constexpr int most_steps = 6;
  double mu = first_mu;
  for (int step = 0; step < most_steps && has_iterations(state) && std::sqrt(state.cost) > fine * state.size;
       ++step) {
    state.saved.trial = state.pose;
    begin_iteration(state);
    marquardt_step(state, mu, Guard::refine);
    if (state.arrived) continue;
    restore(state, state.saved.trial);  // One goal was traded for another.
    return amend_record(state);
  }
}

/// A joint that comes to its limit leaves the arm no way on but a jump. Each is judged by where it is
/// heading.
void keep_from_limits(State& state) {
  constexpr double ahead = 0.5;          // Seconds.
  constexpr double look_damping = 0.02;  // Of the size.
  constexpr double gain = 5;             // Radians at a limit, for each body length that the target moves.
  constexpr double most_speed = 3;       // Radians a second.
  const double frame_time = state.settings.frame_time;
  Vector& delta = state.linear.delta;
  delta.assign(state.linear.dofs.size(), 0);
  add_damped_step(state, look_damping * state.size);
  linearize(state);
  for (std::size_t d = 0; d < delta.size(); ++d) {
    const joints::LocalDof& dof = state.linear.dofs[d].local;
    const double range = dof.high - dof.low;
    // From -1 to 1 between the limits.
    const double to_middle = std::isfinite(range) && range > 0
                                 ? (dof.high + dof.low - 2 * delta[d] * ahead / frame_time) / range
                                 : 0;
    delta[d] = std::copysign(std::pow(to_middle, 4), to_middle) * (dof.slides ? state.size : 1);
  }
  std::ranges::fill(state.linear.residuals, 0);
  add_damped_step(state, holding_damping * state.size);
  const double largest = std::max(largest_delta(state), rounding);
  const double scale = std::min(gain * target_step(state) / state.size, most_speed * frame_time / largest);
  if (largest * scale < least_turn) return;
  open_iteration(state);
  apply_delta(state, scale);
  record(state, Pass::retreat, 0, Guard::centre);
}

/// From the pose that the last frame returned, in radians. A slide has no `max_speed`.
double way_back(const State& state, int joint) {
  const JointPose& last = state.history->pose[joint];
  const auto* hinge = std::get_if<Hinge>(state.links[joint].type);
  if (!hinge) return rotation_between(last, state.pose[joint]);
  const double way = hinge_value(*hinge, last) - hinge_value(*hinge, state.pose[joint]);
  return spins_freely(*hinge) ? std::remainder(way, 2 * pi) : way;
}

double length_of_move(const State& state) {
  double longest = 0;
  for (int j = 0; j <= last_joint(state); ++j) longest = std::max(longest, std::abs(way_back(state, j)));
  return longest;
}

/// Uses a redundant arm's self-motion to take back some of the move of the joints that move furthest.
void slide_back(State& state, double enough) {
  constexpr double finest = radians(0.5);
  double length = length_of_move(state);
  for (double stride = std::min(length / 2, radians(20));
       stride > finest && length > enough && has_iterations(state);) {
    linearize(state);
    if (!is_redundant(state)) return;
    state.linear.delta.clear();
    for (const Dof& dof : state.linear.dofs)
      state.linear.delta.push_back(std::pow(way_back(state, dof.joint) / length, 5));
    std::ranges::fill(state.linear.residuals, 0);
    add_damped_step(state, holding_damping * state.size);
    if (largest_delta(state) < least_turn) return;
    state.saved.trial = state.pose;
    begin_iteration(state);
    apply_delta(state, stride / largest_delta(state));
    record(state, Pass::retreat, 0, Guard::shorten);
    descend(state, quick_patience, Guard::shorten);
    if (state.arrived && length_of_move(state) < length) {
      length = length_of_move(state);
      continue;
    }
    restore(state, state.saved.trial);
    record(state, Pass::retreat, 0, Guard::shorten);
    stride /= 3;
  }
}

}  // namespace

bool is_tracking(const State& state) {
  return state.continues && has_iterations(state) && state.free_joint == none && is_mechanism(state) &&
         target_step(state) > 0;
}

void track(State& state) {
  constexpr Patience patience{0.98, 3, false};
  linearize(state);
  if (is_redundant(state)) return keep_from_limits(state);
  predict(state);
  descend(state, patience, Guard::none);
  if (state.arrived) refine(state);
}

void shorten_move(State& state) {
  constexpr double worth_a_jump = 0.9;  // Of the move's length.
  constexpr double long_move = radians(20);
  const Settings& settings = state.settings;
  if (!settings.max_speed && !state.outcome.restarted) return;
  const double enough = settings.max_speed.value_or(0) * settings.frame_time;
  slide_back(state, enough);
  double shortest = length_of_move(state);
  const bool flat = is_flat(state);
  std::uint64_t seed = ~state.history->frames;
  state.saved.best = state.pose;
  while (shortest > std::max(enough, long_move) && has_iterations(state)) {
    begin_iteration(state);
    scatter(state, flat, seed);
    record(state, Pass::restart, 0, Guard::shorten);
    state.iteration_is_open = !state.arrived;
    descend(state, quick_patience, Guard::shorten);
    if (!state.arrived || length_of_move(state) > worth_a_jump * shortest) continue;
    shortest = length_of_move(state);
    state.saved.best = state.pose;
    state.outcome.restarted = true;
  }
  if (state.pose == state.saved.best) return;
  restore(state, state.saved.best);
  record(state, Pass::restart, 0, Guard::shorten);
}

}  // namespace ik::detail
