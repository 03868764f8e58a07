#include <algorithm>

#include "ik/tasks/bend.hpp"
#include "ik/tasks/tasks.hpp"

// A pole is met when the limb's bulge faces it and the limb is not in an S. Each inner joint has one row: its
// speed toward its side, with the way that it would have to go to get there for a residual.

namespace ik::detail::tasks {
namespace {

/// Calls `visit(joint, way, distance)` for each inner joint.
template <class Visit>
void for_each_way_across(const State& state, const Bend& bend, Visit visit) {
  for (std::size_t i = 1; i + 1 < state.path.joints.size() && squared(bend.side) > 0; ++i) {
    const Vec3 off =
        across(state.positions[state.path.joints[i]] - state.positions[state.path.joints[0]], bend.axis);
    const Vec3 way = state.path.sides[i] < 0 ? -bend.side : bend.side;
    visit(state.path.joints[i], way, glm::length(off) - glm::dot(off, way));
  }
}

}  // namespace

Miss miss(State& state, const Pole& task, double /*tolerance*/) {
  const Bend bend = read_bend(state, task);
  Miss result{.angle = angle_between(bend.bulge, bend.side)};
  result.met =
      result.angle <= std::max(state.settings.angle_tolerance, 2 * least_turn) && bend.lean >= least_lean;
  if (bend.lean < least_lean)
    for_each_way_across(state, bend,
                        [&](int, const Vec3&, double distance) { result.cost += distance * distance; });
  return result;
}

void add_rows(State& state, const Pole& task, const Rows& rows) {
  const Bend bend = read_bend(state, task);
  if (bend.lean >= least_lean) return;
  for_each_way_across(state, bend, [&](int joint, const Vec3& way, double distance) {
    if (distance > invisible * state.size)
      rows.add({.joint = joint, .point = state.positions[joint], .linear = way, .residual = distance});
  });
}

bool is_flat(const Pole& task) { return !task.point || task.point->z == 0; }

History::Target target(const Pole& task) { return {task.point.value_or(Vec3(0))}; }

}  // namespace ik::detail::tasks
