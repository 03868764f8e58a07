#include <algorithm>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

// A free root starts each solve where the input has it, so that it returns as soon as it is not needed.

namespace ik::detail {
namespace {

void move_root(State& state, const Vec3& shift) {
  if (shift == state.pose[0].shift) return;
  open_iteration(state);
  catch_up_rotations(state);
  state.pose[0].shift = shift;
  place(state);
  record(state, Pass::shift, 0, Guard::free_root);
}

/// The root's shift nearest to the input's from which every target is within reach, limits aside.
Vec3 shift_within_reach(const State& state, const Vec3& home) {
  constexpr int rounds = 8;
  Vec3 shift = home;
  for (int round = 0; round < (state.effectors.size() > 1 ? rounds : 1); ++round) {
    for (const EndEffector& effector : state.effectors) {
      const auto [center, reach] = shell_of(state, effector.joint);
      const Vec3 toward = effector.target - (center - state.pose[0].shift + shift);
      const double distance = glm::length(toward);
      const Vec3 way =
          direction_or(toward, direction_or(state.positions[effector.joint] - center, {1, 0, 0}));
      shift += way * (distance - std::clamp(distance, reach.inner, reach.outer));
    }
  }
  return shift;
}

bool has_one_point_to_reach(const State& state) {
  return state.effectors.size() == 1 && !is_asked(state, Feature::aim);
}

}  // namespace

void follow_with_root(State& state) {
  if (!has_one_point_to_reach(state)) return;
  const auto& position = goal_of(state, state.effectors[0]);
  move_root(state, state.pose[0].shift + position.target - state.positions[position.joint]);
}

void reach_with_free_root(State& state, void (*reach)(State&), bool from_input) {
  const Link& root = state.links[0];
  const Vec3 home = project(*root.type, root.context, state.pose[0]).shift;
  if (from_input) move_root(state, shift_within_reach(state, home));

  if (has_one_point_to_reach(state)) {
    reach(state);
    // A solver that is merely slow is left to go on, and one that cannot is helped.
    bool cannot = state.stalled || state.pose[0].shift != home || !state.solver->takes(Feature::iterations);
    for (int j = 0; j <= last_joint(state) && state.limited; ++j) cannot = cannot || is_at_limit(state, j);
    if (cannot && !miss_of(state, state.tasks[state.effectors[0].task]).met) follow_with_root(state);
    return;
  }
  // The joints get half of the iterations to themselves, and the root joins them if that was not enough.
  const int budget = state.settings.iterations;
  state.settings.iterations = (budget + 1) / 2;
  reach(state);
  state.settings.iterations = budget;
  state.root_has_dofs = true;
  state.stalled = descend(state, {standing_still, 3}, Guard::free_root);
  state.root_has_dofs = false;
}

}  // namespace ik::detail
