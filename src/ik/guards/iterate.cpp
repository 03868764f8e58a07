#include <cmath>

#include "ik/guards/guards.hpp"

namespace ik::detail {

void iterate(State& state) {
  constexpr double in_line_slack = 1e-3;  // Radians.
  if (state.plain && unfinished(state) && lay_in_line(state, state.solver->solver == Solver::fabrik)) return;
  bool may_unlock = true;
  // Within limits a standstill is a local minimum, not a deadlock. Only `robust` looks beyond those.
  bool may_search = !state.limited;
  state.sweep.cost_ceiling = state.cost;
  while (unfinished(state) && !state.stalled) {
    begin_iteration(state);
    state.solver->step(state);
    const double before = state.cost_before;
    if (state.arrived || state.cost < deadlocked * before) continue;

    const Unlocking unlocking = may_unlock ? unlock(state, in_line_slack) : Unlocking::not_locked;
    may_unlock = may_unlock && unlocking == Unlocking::not_locked;
    if (unlocking == Unlocking::moved || std::abs(state.cost - before) > (1 - standing_still) * before)
      continue;
    state.stalled = !may_search || unlock(state, in_line_slack, true) != Unlocking::moved;
    may_search = false;
  }
}

}  // namespace ik::detail
