#include "ik/tasks/tasks.hpp"

// The residual is the gap between the two joints, and its rows are the velocity of one less that of the
// other.

namespace ik::detail::tasks {

Miss miss(State& state, const Loop& task, double tolerance) {
  return miss(state, Position{task.joint, state.positions[task.other]}, tolerance);
}

void add_rows(State& state, const Loop& task, const Rows& rows) {
  const Vec3 here = state.positions[task.joint];
  const Vec3 there = state.positions[task.other];
  rows.add_move({.joint = task.joint, .point = here, .other = task.other, .other_point = there},
                there - here);
}

bool is_flat(const Loop&) { return true; }

History::Target target(const Loop&) { return {}; }

}  // namespace ik::detail::tasks
