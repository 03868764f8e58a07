#include <algorithm>
#include <cmath>

#include "ik/tasks/tasks.hpp"

// The residual is the turn that takes the line of sight onto the gaze g, the unit vector to the target, and
// with `up` makes the joint upright too. The joint's own turning reduces it. So does moving at v, which turns
// the gaze by −g × v / r at the range r.

namespace ik::detail {
namespace {

Vec3 sight_direction(const State& state, const Aim& aim) { return state.frames[aim.joint] * aim.forward; }

/// The roll about the unit vector `sight` that stands `frame` upright. Straight up or down, any roll does.
double roll_about(const Vec3& sight, const Quat& frame, const Aim& aim) {
  if (!aim.up) return 0;
  const Vec3 top = frame * *aim.up;
  const bool defined =
      std::min(squared(across(top, sight)), squared(across(*aim.up, sight))) > invisible * invisible;
  return defined ? angle_around(sight, top, *aim.up) : 0;
}

Vec3 turn_to_aim(const State& state, const Aim& aim, const Vec3& gaze) {
  const Quat swing = turn_between(sight_direction(state, aim), gaze);
  return turn_vector(turn_about(gaze, roll_about(gaze, swing * state.frames[aim.joint], aim)) * swing);
}

}  // namespace

double roll_to_upright(const State& state, const Aim& aim) {
  return roll_about(sight_direction(state, aim), state.frames[aim.joint], aim);
}

namespace tasks {

Miss miss(State& state, const Aim& task, double tolerance) {
  const Vec3 sight = sight_direction(state, task);
  const Vec3 toward = task.target - state.positions[task.joint];
  const double distance = glm::length(toward - sight * std::max(0.0, glm::dot(toward, sight)));
  const double roll = std::abs(roll_to_upright(state, task));
  const Vec3 arc = turn_to_aim(state, task, direction_or(toward, sight)) * (angle_lever * state.size);
  return {distance, roll, squared(arc),
          distance <= tolerance && roll <= std::max(state.settings.angle_tolerance, rounding)};
}

void add_rows(State& state, const Aim& task, const Rows& rows) {
  const Vec3 eye = state.positions[task.joint];
  const Vec3 gaze = direction_or(task.target - eye, sight_direction(state, task));
  const double range = std::max(glm::distance(eye, task.target), invisible * state.size);
  const double lever = angle_lever * state.size;
  const Vec3 turn = turn_to_aim(state, task, gaze);
  // To stay upright while its gaze turns about `up`, the joint must roll by this much of that turn.
  const Vec3 level = across(task.up.value_or(gaze), gaze);
  const Vec3 roll_rate =
      level * (glm::dot(task.up.value_or(gaze), gaze) / std::max(squared(level), clear_bend));
  for (int axis = rows.flat ? 2 : 0; axis < 3; ++axis) {
    const Vec3 unit = Mat3(1)[axis];
    const Vec3 about = task.up ? unit : across(unit, gaze);
    rows.add({task.joint, eye, glm::cross(unit + roll_rate * gaze[axis], gaze) * (lever / range),
              about * lever, turn[axis] * lever});
  }
}

bool is_flat(const Aim& task) { return task.target.z == 0 && task.forward.z == 0 && !task.up; }

History::Target target(const Aim& task) { return {task.target}; }

}  // namespace tasks
}  // namespace ik::detail
