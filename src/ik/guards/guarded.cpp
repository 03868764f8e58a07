#include <algorithm>
#include <utility>

#include "ik/guards/guards.hpp"

namespace ik::detail {
namespace {

/// A free last bone can always take its orientation, so it takes it now and keeps it. That leaves the solver
/// with a position for the wrist, which even FABRIK and CCD can meet.
void hold_orientations(State& state) {
  if (!is_asked(state, Feature::orientation) || is_asked(state, Feature::aim) ||
      is_asked(state, Feature::loop))
    return;
  bool any = false;
  for (const EndEffector& effector : state.effectors) {
    Link& link = state.links[effector.joint];
    const bool ends_limb = link.child == none || goal_of(state, effector).joint != effector.joint;
    link.holds = link.orientation != none && ends_limb && std::holds_alternative<Free>(*link.type);
    any = any || link.holds;
  }
  if (!any || !state.solver->takes(Feature::iterations)) return;
  open_iteration(state);
  orient_joints(state, Guard::orient);
}

/// Branches that pull by turns walk their shared joints ever further from the input, unless eased back.
void relax(State& state) {
  constexpr double fraction = 0.2;
  const bool least_squares = state.solver->takes(Feature::stay) || state.solver->solver == Solver::robust;
  if (state.effectors.size() < 2 || !state.warm || !least_squares || is_asked(state, Feature::stay) ||
      (has_past(state) && target_step(state) == 0))
    return;
  const Task toward_input{Stay{}, fraction, 0.0};
  open_iteration(state);
  if (auto step = null_space_step(state, {&toward_input, 1}, Feature::stay, Guard::relax))
    record(state, std::move(*step));
}

}  // namespace

void solve_with_guards(State& state, void (*reach)(State&)) {
  const bool iterates = state.solver->takes(Feature::iterations);
  if (iterates && !has_iterations(state)) return;
  // Two-bone has no closed form for an orientation within limits.
  const bool searches = iterates || (state.limited && is_asked(state, Feature::orientation));
  const bool still = searches && nothing_has_changed(state);
  if (still && state.history->settled) {
    state.stalled = !state.arrived;
    return;
  }

  if (!state.arrived || !iterates) hold_orientations(state);
  if (!state.arrived) relax(state);
  const bool has_other_goals = is_asked(state, Feature::orientation) || is_asked(state, Feature::aim);
  if (state.free_joint != none) {
    reach_with_free_root(state, reach, !still);
  } else if (state.settings.position_first && state.solver->takes(Feature::priority) && has_other_goals &&
             is_asked(state, Feature::position)) {
    reach_position_first(state, reach);
  } else {
    reach(state);
  }
  if (!iterates) return;
  state.unsettled = pursue_preferences(state);
  take_roll_from_input(state);
}

}  // namespace ik::detail
