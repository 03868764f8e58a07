#include <cmath>

#include "ik/classic/ccd.hpp"
#include "ik/classic/fabrik.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik::detail {
namespace {

/// One sweep. If it gives NaN, it is taken back.
template <class Sweep>
bool sweep_once(State& state, const Sweep& sweep) {
  state.sweep.positions = state.positions;
  const std::size_t steps = state.trace ? state.trace->steps.size() : 0;
  if (recording(state)) {
    sweep([&](Pass pass, int joint) { record(state, pass, joint); });
  } else {
    sweep([](Pass, int) {});
  }
  // Each joint is placed from the one before it, so a NaN anywhere ends up in the tip.
  if (std::isfinite(squared(state.positions.back()))) return true;
  state.positions = state.sweep.positions;
  if (state.trace) state.trace->steps.resize(steps);
  return false;
}

/// The rotations are found only after the last sweep, since that takes as long as a sweep does.
template <class Sweep>
bool sweep_points(State& state, double slow, const Sweep& sweep) {
  bool moved = false;
  bool finite = sweep_once(state, sweep);
  for (; finite; finite = sweep_once(state, sweep)) {
    moved = true;
    measure_points(state);
    if (stretches(state) || !unfinished(state) || state.cost >= slow * state.cost_before) break;
    begin_iteration(state);
  }
  if (moved) end_move_on_points(state);
  return finite;
}

}  // namespace

bool fabrik_on_points(State& state, double slow) {
  return sweep_points(state, slow, [&](const auto& moved) {
    classic::fabrik(state.positions, state.lengths, state.effectors[0].target, moved);
  });
}

bool ccd_on_points(State& state, double slow) {
  return sweep_points(state, slow, [&](const auto& moved) {
    classic::ccd(state.positions, state.effectors[0].target, moved);
  });
}

bool ccd_suits_points(const State& state) {
  constexpr std::size_t most_joints = 64;
  return state.plain && state.links.size() <= most_joints;
}

}  // namespace ik::detail
