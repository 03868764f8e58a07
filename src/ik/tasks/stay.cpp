#include <algorithm>
#include <cmath>

#include "ik/tasks/tasks.hpp"

// Each joint's residual is the turn back to the pose, and its rows are its angular velocity less its
// parent's. A slide's are the same for its travel.

namespace ik::detail::tasks {
namespace {

double lever_of(const State& state, int joint) {
  return state.size / std::sqrt(state.links[joint].compliance);
}

/// Calls `visit(joint, turn, move)`, in the body's space, for each joint that can move.
template <class Visit>
void for_each_way_back(const State& state, const Stay& task, Visit visit) {
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    const JointPose& home = task.pose.empty() ? link.context.input : task.pose[j];
    const Quat parent = parent_frame(state, j);
    if (std::holds_alternative<Slide>(*link.type)) {
      visit(j, Vec3(0), parent * (home.shift - state.pose[j].shift));
    } else if (link.mobility.kind != Turning::none && !link.holds) {
      visit(j, parent * turn_vector(home.rotation * glm::conjugate(state.pose[j].rotation)), Vec3(0));
    }
  }
}

}  // namespace

Miss miss(State& state, const Stay& task, double tolerance) {
  Miss result;
  for_each_way_back(state, task, [&](int joint, const Vec3& turn, const Vec3& move) {
    result.angle = std::max(result.angle, glm::length(turn));
    result.distance = std::max(result.distance, glm::length(move));
    result.cost += squared(turn * lever_of(state, joint)) + squared(move);
  });
  result.met = result.angle <= state.settings.angle_tolerance && result.distance <= tolerance;
  return result;
}

void add_rows(State& state, const Stay& task, const Rows& rows) {
  for_each_way_back(state, task, [&](int joint, const Vec3& turn, const Vec3& move) {
    const Vec3 point = state.positions[joint];
    const Row relative{
        .joint = joint, .point = point, .other = state.links[joint].parent, .other_point = point};
    squared(move) > 0 ? rows.add_move(relative, move) : rows.add_turn(relative, turn, lever_of(state, joint));
  });
}

bool is_flat(const Stay& task) {
  return std::ranges::all_of(
      task.pose, [](const JointPose& pose) { return pose.rotation.x == 0 && pose.rotation.y == 0; });
}

History::Target target(const Stay&) { return {}; }

}  // namespace ik::detail::tasks
