#include <algorithm>

#include "ik/classic/fabrik.hpp"
#include "ik/guards/guards.hpp"

// At either end of a chain's reach the answer is known, and every iterative solver is at its slowest.

namespace ik::detail {

bool lay_in_line(State& state, bool straighten_beyond) {
  const EndEffector& effector = state.effectors[0];
  const Vec3 target = effector.target - state.positions[0];
  const double distance = glm::length(target);
  double total = 0;
  std::size_t longest = 0;
  for (std::size_t i = 0; i < state.lengths.size(); ++i) {
    total += state.lengths[i];
    if (state.lengths[i] > state.lengths[longest]) longest = i;
  }
  const double slack = std::min(negligible * total, tolerance_of(state, effector));
  const bool beyond = distance > total + slack;
  const bool straighten = distance >= total - slack && (straighten_beyond || !beyond);
  if (!straighten && distance > 2 * state.lengths[longest] - total + slack) return false;

  begin_iteration(state);
  if (straighten) {
    classic::straighten(state.positions, state.lengths, effector.target);
  } else {
    // Folded, the longest bone points at the target and all the others away from it.
    const Vec3 axis =
        glm::normalize(distance > slack ? target : state.positions[longest + 1] - state.positions[longest]);
    for (std::size_t i = 0; i < state.lengths.size(); ++i)
      state.positions[i + 1] = state.positions[i] + axis * (i == longest ? 1.0 : -1.0) * state.lengths[i];
  }
  const bool textbook_move = beyond && state.solver->solver == Solver::fabrik;
  record(state, straighten ? Pass::straighten : Pass::fold, 0, textbook_move ? Guard::none : Guard::in_line);
  end_move_on_points(state);
  state.stalled = !state.arrived;
  return true;
}

}  // namespace ik::detail
