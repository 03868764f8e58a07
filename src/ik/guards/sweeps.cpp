#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

// The guards round a sweep of FABRIK or CCD.

namespace ik::detail {
namespace {

/// Clamped sweeps can thrash for ever round a target that the limits deny. So a sweep may give back some of
/// what has just been gained, and is halved until it gives back no more.
template <class Sweep>
void sweep_frames(State& state, bool degenerate, const Sweep& sweep) {
  constexpr int most_halvings = 6;
  const std::size_t first_step = state.trace ? state.trace->steps.size() : 0;
  const double ceiling = state.sweep.cost_ceiling = (state.sweep.cost_ceiling + state.cost) / 2;
  state.saved.step = state.pose;
  sweep();
  if (degenerate) note_guard(state, Guard::degenerate);
  for (std::size_t i = first_step; degenerate && state.trace && i < state.trace->steps.size(); ++i)
    state.trace->steps[i].guard = Guard::degenerate;
  orient_joints(state, Guard::orient);
  if (state.root_moves) follow_with_root(state);
  if (state.cost <= ceiling * (1 + negligible)) return;

  for (int i = 0; i < most_halvings && state.cost > ceiling; ++i) blend_from(state, state.saved.step, 0.5);
  if (state.cost > ceiling) restore(state, state.saved.step);
  record(state, Pass::retreat, 0, Guard::halve);
}

}  // namespace

void guarded_fabrik(State& state) {
  if (state.plain && fabrik_on_points(state, deadlocked)) return;
  sweep_frames(state, state.plain, [&] { fabrik_on_frames(state); });
}

void guarded_ccd(State& state) {
  const bool on_points = ccd_suits_points(state) && state.settings.max_turn >= pi;
  if (on_points && ccd_on_points(state, deadlocked)) return;
  sweep_frames(state, on_points, [&] { ccd_on_frames(state, state.settings.max_turn); });
}

}  // namespace ik::detail
