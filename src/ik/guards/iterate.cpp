#include "ik/guards/guards.hpp"

namespace ik::detail {
namespace {

constexpr double in_line_slack = 1e-3;  // Radians.
constexpr Patience rescue_patience{0.98, 2};

/// FABRIK and CCD promise nothing within limits, on a tree or with an orientation, and undamped steps nothing
/// near a singularity. Elsewhere slow progress is the solver's own nature, and is left to be seen.
bool may_be_rescued(const State& state) {
  const bool sweeps = !state.solver->takes(Feature::aim);
  return sweeps ? !state.plain : state.solver->solver == Solver::pseudoinverse;
}

void rescue(State& state) {
  constexpr double far_off = 0.1;  // Of the size.
  state.may_pop = state.may_pop || was_settled(state);
  if (state.limited && state.error > far_off * state.size) unlock(state, in_line_slack, true);
  for (bool tried_bending = false; descend(state, rescue_patience, Guard::rescue); tried_bending = true) {
    if (tried_bending || unlock(state, in_line_slack, true) != Unlocking::moved) break;
  }
  if (unfinished(state)) state.stalled = descend(state, {standing_still, 3}, Guard::rescue);
}

}  // namespace

void iterate(State& state) {
  if (state.plain && unfinished(state) && lay_in_line(state, state.solver->solver == Solver::fabrik)) return;
  bool may_unlock = true;
  bool may_search = true;
  state.cost_ceiling = state.cost;
  while (unfinished(state) && !state.stalled) {
    const double before = state.cost;
    begin_iteration(state);
    state.solver->step(state);
    if (state.arrived || state.cost < crawling * before) continue;

    const bool stuck = state.cost > deadlocked * before;
    const Unlocking unlocking = stuck && may_unlock ? unlock(state, in_line_slack) : Unlocking::not_locked;
    may_unlock = may_unlock && unlocking == Unlocking::not_locked;
    if (unlocking == Unlocking::moved) continue;
    if (may_be_rescued(state)) {
      if (has_iterations(state)) return rescue(state);
    } else if (state.cost > standing_still * before) {
      state.stalled = !may_search || unlock(state, in_line_slack, true) != Unlocking::moved;
      may_search = false;
    }
  }
}

}  // namespace ik::detail
