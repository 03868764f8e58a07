#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

// Smoothness from frame to frame. A pop is a joint that moves, in one frame, more than ten times as far as
// the targets did and more than 5% of the chain's length. The best pose can change that abruptly, within
// limits or as a pole changes sides. The move is then cut short, and the body glides to that pose over the
// next frames.

namespace ik::detail {
namespace {

constexpr double outrun = 8;  // How many times as far as the targets a joint may move.

double sum_of_misses(State& state) {
  double sum = state.cost;
  for (const Task& task : state.tasks) {
    if (task.weight == 0 || is_goal(task.kind)) continue;
    const Miss miss = miss_of(state, task);
    sum += miss.cost + miss.angle * state.size * state.size;
  }
  // The input has its say in the roll and the side.
  for (const Link& link : state.links) {
    const Quat& input = link.context.input.rotation;
    sum += (input.x + 2 * input.y + 3 * input.z) * state.size * state.size;
  }
  return sum;
}

/// Sets `state.target_step`. Returns whether any task's target has moved at all, a preference's too.
bool measure_target_step(State& state) {
  bool moved = false;
  for (std::size_t t = 0; t < state.tasks.size(); ++t) {
    const History::Target now = target_of(state.tasks[t].kind);
    const History::Target& last = state.history->targets[t];
    moved = moved || now.point != last.point || now.rotation != last.rotation;
    if (!is_goal(state.tasks[t].kind) || state.tasks[t].weight == 0) continue;
    const double turn = now.rotation == last.rotation
                            ? 0
                            : glm::length(turn_vector(now.rotation * glm::conjugate(last.rotation)));
    state.target_step = std::max(
        {state.target_step, glm::distance(now.point, last.point), turn * angle_lever * state.size / 2});
  }
  return moved;
}

/// The shortest limb that has a goal: a pop is judged by the chain that it is seen in.
double shortest_limb(const State& state) {
  double shortest = state.size;
  for (const EndEffector& effector : state.effectors) {
    double length = 0;
    int joint = goal_of(state, effector).joint;
    for (bool at_hub = false; joint > 0 && !at_hub; joint = state.links[joint].parent) {
      length += glm::length(state.links[joint].offset);
      at_hub = is_hub(state, state.links[joint].parent);
    }
    shortest = std::min(shortest, std::max(length, state.size / 2));
  }
  return shortest;
}

/// Without a history the target's step is unknown, and a move that reaches is kept whole.
double allowed_without_history(const State& state) {
  constexpr double near_miss = 0.01;  // Of the size: the next solve will arrive.
  const bool smooths = state.solver->solver == Solver::robust && state.limited && is_warm(state);
  if (!smooths || state.arrived || state.error < std::min(state.start_error / 10, near_miss * state.size))
    return joints::endless;
  return gentle_move * state.size + std::max(0.0, state.start_error - state.error) / 16;
}

}  // namespace

bool is_warm(const State& state) {
  if (state.history) return has_past(state);
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    const Quat input = project(*link.type, link.context, link.context.input).rotation;
    if (squared(turn_vector(state.start[j].rotation * glm::conjugate(input))) > invisible * invisible)
      return true;
  }
  return false;
}

bool begin_motion(State& state) {
  state.target_step = 0;
  state.allowed_move = joints::endless;
  state.start_error = state.error;
  state.start = state.pose;
  state.start_positions = state.positions;
  if (!has_past(state)) {
    // The error at a warm start is about the target's step.
    const bool swivels = is_asked(state, Feature::pole) && state.solver->takes(Feature::iterations);
    if (swivels && is_warm(state))
      state.allowed_move = std::max(gentle_move * state.size, outrun * state.error);
    return false;
  }
  const bool moved = measure_target_step(state);
  state.allowed_move = std::max(gentle_move * shortest_limb(state), outrun * state.target_step);
  return !moved &&
         std::abs(sum_of_misses(state) - state.history->misses) <= rounding * state.size * state.size;
}

double distance_moved(const State& state) {
  double most2 = 0;
  for (int j = 0; j <= last_joint(state); ++j)
    most2 = std::max(most2, squared(state.positions[j] - state.start_positions[j]));
  return std::sqrt(most2);
}

void glide(State& state) {
  constexpr int most_cuts = 12;
  constexpr double undershoot = 0.97;  // Joints do not move in proportion to their turns.
  const bool smooths =
      state.may_pop || (is_asked(state, Feature::pole) && state.solver->takes(Feature::iterations));
  const double allowed = !state.history ? allowed_without_history(state)
                         : smooths      ? state.allowed_move
                                        : joints::endless;
  if (allowed == joints::endless || distance_moved(state) <= allowed) return;

  if (state.history) state.history->destination = state.pose;
  const bool root_follows = state.settings.free_root && state.arrived;
  Trace* const trace = std::exchange(state.trace, nullptr);
  for (int cut = 0; cut < most_cuts && distance_moved(state) > allowed; ++cut) {
    blend_from(state, state.start, undershoot * allowed / distance_moved(state));
    if (root_follows && cut < most_cuts / 2) follow_with_root(state);
  }
  state.trace = trace;
  record(state, Pass::retreat, 0, Guard::glide);
  state.outcome.gliding = true;
  state.outcome.restarted = false;
}

void end_motion(State& state, bool settled) {
  if (!state.history) return;
  History& history = *state.history;
  for (std::size_t t = 0; t < state.tasks.size(); ++t) history.targets[t] = target_of(state.tasks[t].kind);
  history.misses = sum_of_misses(state);
  history.gliding = state.outcome.gliding;
  history.settled = settled;
  ++history.frames;
}

}  // namespace ik::detail
