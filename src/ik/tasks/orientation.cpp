#include "ik/tasks/tasks.hpp"

// The residual is the turn vector from the joint's frame to the target, and its rows are the angular
// velocity.

namespace ik::detail::tasks {
namespace {

Vec3 turn_left(const State& state, const Orientation& task) {
  return turn_vector(task.target * glm::conjugate(state.frames[task.joint]));
}

}  // namespace

Miss miss(State& state, const Orientation& task, double tolerance) {
  const double angle = glm::length(turn_left(state, task));
  const double arc = angle * angle_lever * state.size;
  return {0, angle, arc * arc, angle <= tolerance};
}

void add_rows(State& state, const Orientation& task, const Rows& rows) {
  // A joint that holds its orientation asks nothing of those above it. Nor does a tip that is fixed to one.
  const Link& link = state.links[task.joint];
  if (link.holds || (link.parent != none && state.links[link.parent].holds)) return;
  rows.add_turn({task.joint}, turn_left(state, task), angle_lever * state.size);
}

bool is_flat(const Orientation& task) { return task.target.x == 0 && task.target.y == 0; }

History::Target target(const Orientation& task) { return {.rotation = task.target}; }

}  // namespace ik::detail::tasks
