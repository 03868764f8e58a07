#include <cmath>

#include "ik/tasks/tasks.hpp"

// The residual is target − position, and its rows are the joint's velocity.

namespace ik::detail::tasks {

Miss miss(State& state, const Position& task, double tolerance) {
  const double cost = squared(task.target - state.positions[task.joint]);
  const double distance = std::sqrt(cost);
  return {distance, 0, cost, distance <= tolerance};
}

void add_rows(State& state, const Position& task, const Rows& rows) {
  // A bone that holds its orientation does not swing with its parent: its end moves as its start does.
  const int parent = state.links[task.joint].parent;
  const int carrier = parent != none && state.links[parent].holds ? parent : task.joint;
  rows.add_move({carrier, state.positions[carrier]}, task.target - state.positions[task.joint]);
}

bool is_flat(const Position& task) { return task.target.z == 0; }

History::Target target(const Position& task) { return {task.target}; }

}  // namespace ik::detail::tasks
