#include <algorithm>

#include "ik/tasks/tasks.hpp"

// A taut tether has one row: the joint's speed toward the centre. A slack one has none.

namespace ik::detail::tasks {

Miss miss(State& state, const Tether& task, double tolerance) {
  const double excess =
      std::max(0.0, glm::distance(task.sphere.center, state.positions[task.joint]) - task.sphere.radius);
  return {excess, 0, excess * excess, excess <= tolerance};
}

void add_rows(State& state, const Tether& task, const Rows& rows) {
  const Vec3 point = state.positions[task.joint];
  if (const double excess = miss(state, task, 0).distance; excess > 0)
    rows.add({task.joint, point, direction_or(task.sphere.center - point, Vec3(0)), Vec3(0), excess});
}

bool is_flat(const Tether& task) { return task.sphere.center.z == 0; }

History::Target target(const Tether& task) { return {task.sphere.center}; }

}  // namespace ik::detail::tasks
