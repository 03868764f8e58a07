#include <cmath>

#include "ik/classic/ccd.hpp"
#include "ik/classic/fabrik.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik::detail {
namespace {

template <class Sweep>
bool sweep_points(State& state, const Sweep& sweep) {
  state.saved_positions = state.positions;
  const std::size_t steps = state.trace ? state.trace->steps.size() : 0;
  if (recording(state)) {
    sweep([&](Pass pass, int joint) { record(state, pass, joint); });
  } else {
    sweep([](Pass, int) {});
  }
  // Each joint is placed from the one before it, so a NaN anywhere ends up in the tip.
  if (std::isfinite(squared(state.positions.back()))) {
    end_move_on_points(state);
    return true;
  }
  state.positions = state.saved_positions;
  if (state.trace) state.trace->steps.resize(steps);
  return false;
}

}  // namespace

bool fabrik_on_points(State& state) {
  return sweep_points(state, [&](const auto& moved) {
    classic::fabrik(state.positions, state.lengths, state.effectors[0].target, moved);
  });
}

bool ccd_on_points(State& state) {
  return sweep_points(
      state, [&](const auto& moved) { classic::ccd(state.positions, state.effectors[0].target, moved); });
}

bool ccd_suits_points(const State& state) {
  constexpr std::size_t most_joints = 64;
  return state.plain && state.links.size() <= most_joints;
}

}  // namespace ik::detail
