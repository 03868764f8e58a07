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
  constexpr double share = 0.2;
  const bool moving = !has_past(state) || state.target_step > 0;
  if (state.effectors.size() < 2 || !moving || is_asked(state, Feature::stay) || !is_warm(state)) return;
  const Task toward_input{Stay{}, share, 0.0};
  open_iteration(state);
  if (auto step = null_space_step(state, {&toward_input, 1}, Feature::stay, Guard::relax))
    record(state, std::move(*step));
}

/// Goes on from the pose that the last solve found and did not get to.
void resume_glide(State& state) {
  if (!has_past(state) || !state.history->gliding) return;
  state.may_pop = true;
  if (!state.solver->takes(Feature::iterations)) return;
  open_iteration(state);
  for (int j = 0; j <= last_joint(state); ++j) set_joint(state, j, state.history->destination[j]);
  place(state);
  record(state, Pass::restart, 0, Guard::glide);
}

}  // namespace

void solve_with_guards(State& state, void (*reach)(State&)) {
  const bool iterates = state.solver->takes(Feature::iterations);
  if (iterates && !has_iterations(state)) return;
  const bool unchanged = begin_motion(state);
  // Two-bone has no closed form for an orientation within limits.
  const bool searches = iterates || (state.limited && is_asked(state, Feature::orientation));
  if (searches && unchanged && state.history->settled) {
    state.stalled = !state.arrived;
    return end_motion(state, true);
  }

  resume_glide(state);
  if (!state.arrived || !iterates) hold_orientations(state);
  if (!state.arrived) relax(state);
  if (state.settings.free_root) {
    reach_with_free_root(state, reach, !unchanged || !searches);
  } else {
    reach(state);
  }
  const bool preferences_moved = iterates && pursue_preferences(state);
  if (iterates) take_roll_from_input(state);
  glide(state);
  const bool under_way = preferences_moved || state.outcome.gliding;
  end_motion(state, (state.arrived || state.stalled) && !under_way);
}

}  // namespace ik::detail
