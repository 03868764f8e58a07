#include <algorithm>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

// A free root starts each solve where the input has it, so that it returns as soon as it is not needed.

namespace ik::detail {
namespace {

/// Puts the root at its shift `from`, and then moves it by `move`, which is in the body's space.
void move_root(State& state, const Vec3& from, const Vec3& move) {
  const int root = state.free_joint;
  const Vec3 shift = from + glm::conjugate(parent_frame(state, root)) * move;
  if (shift == state.pose[root].shift) return;
  open_iteration(state);
  state.pose[root].shift = shift;
  place(state);
  record(state, Pass::shift, 0, Guard::free_root);
}

bool moves_with_root(const State& state, const EndEffector& effector) {
  return is_below(state, effector.joint, state.free_joint);
}

/// Puts the root at the place nearest to `home` from which every target is within reach, limits aside.
void start_within_reach(State& state, const Vec3& home) {
  constexpr int rounds = 8;
  const int root = state.free_joint;
  const Vec3 back = parent_frame(state, root) * (home - state.pose[root].shift);
  Vec3 away(0);
  for (int round = 0; round < (state.effectors.size() > 1 ? rounds : 1); ++round) {
    for (const EndEffector& effector : state.effectors) {
      if (!moves_with_root(state, effector)) continue;
      const auto [center, reach] = shell_of(state, effector.joint);
      const Vec3 toward = effector.target - (center + back + away);
      const double distance = glm::length(toward);
      const Vec3 way =
          direction_or(toward, direction_or(state.positions[effector.joint] - center, {1, 0, 0}));
      away += way * (distance - std::clamp(distance, reach.inner, reach.outer));
    }
  }
  move_root(state, home, away);
}

bool has_one_point_to_reach(const State& state) {
  return state.effectors.size() == 1 && !is_asked(state, Feature::aim) && !is_asked(state, Feature::loop) &&
         !is_asked(state, Feature::tether);
}

}  // namespace

void follow_with_root(State& state) {
  Vec3 miss(0);
  double total = 0;
  for (const EndEffector& effector : state.effectors) {
    if (!moves_with_root(state, effector)) continue;
    const Position& goal = goal_of(state, effector);
    const double weight = state.tasks[effector.task].weight;
    miss += (goal.target - state.positions[goal.joint]) * (weight * weight);
    total += weight * weight;
  }
  if (total > 0) move_root(state, state.pose[state.free_joint].shift, miss / total);
}

void reach_with_free_root(State& state, void (*reach)(State&), bool from_input) {
  const Link& root = state.links[state.free_joint];
  const Vec3& shift = state.pose[state.free_joint].shift;
  const Vec3 home = project(*root.type, root.context, state.pose[state.free_joint]).shift;
  if (from_input) start_within_reach(state, home);

  if (has_one_point_to_reach(state)) {
    reach(state);
    // A solver that is merely slow is left to go on, and one that cannot is helped.
    bool cannot = state.stalled || shift != home || !state.solver->takes(Feature::iterations);
    for (int j = 0; j <= last_joint(state) && state.limited; ++j) cannot = cannot || is_at_limit(state, j);
    if (cannot && !miss_of(state, state.tasks[state.effectors[0].task]).met) follow_with_root(state);
    return;
  }
  // The joints get half of the iterations to themselves, and the root joins them if that was not enough.
  const int budget = state.settings.iterations;
  state.settings.iterations = (budget + 1) / 2;
  reach(state);
  state.settings.iterations = budget;
  if (!unfinished(state)) return;
  note_guard(state, Guard::free_root);
  state.stalled = false;
  state.root_moves = true;
  reach(state);
  state.root_moves = false;
}

}  // namespace ik::detail
