// The other goals' weight goes to nothing in stages. Each stage starts from the last one's answer, so the
// position is met as near as may be to the pose that serves them best.

#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

bool positions_are_met(State& state) {
  return std::ranges::all_of(state.tasks, [&](const Task& task) {
    return task.weight == 0 || !std::holds_alternative<Position>(task.kind) || miss_of(state, task).met;
  });
}

}  // namespace

void reach_position_first(State& state, void (*reach)(State&)) {
  constexpr double slight = 0.1;       // Of the other goals' weight, in the middle stage.
  constexpr double worthwhile = 0.99;  // Of the cost.
  const int budget = state.settings.iterations;
  const bool began_on_target = positions_are_met(state);
  const double start_cost = state.cost;
  state.saved.start = state.pose;
  const auto run_until = [&](int iterations) {
    state.settings.iterations = iterations;
    state.stalled = false;
    reach(state);
  };
  run_until(budget * 2 / 5);
  state.settings.iterations = budget;
  if (state.arrived) return;

  note_guard(state, Guard::priority);
  const bool continues = std::exchange(state.continues, false);  // No stage but the first guesses ahead.
  weigh_other_goals(state, slight);
  run_until(budget * 3 / 5);
  weigh_other_goals(state, 0);
  run_until(budget);
  weigh_other_goals(state, 1);
  state.continues = continues;

  // With still goals, the stages would otherwise end a little differently on every frame.
  if (!began_on_target || state.arrived || (positions_are_met(state) && state.cost < worthwhile * start_cost))
    return;
  restore(state, state.saved.start);
  record(state, Pass::retreat, 0, Guard::priority);
  state.stalled = true;
}

}  // namespace ik::detail
