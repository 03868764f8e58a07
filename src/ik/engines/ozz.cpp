// ozz-animation's IK jobs. They keep nothing between frames: each gives a correction to the incoming pose, in
// the joint's own frame, and a weight takes a share of that correction.

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "ik/engines/engines.hpp"

namespace ik::detail {
namespace {

/// From the world into a bone's space. A squashed space takes everything to zero, so nothing turns.
Mat4 into_bone(const State& state, int joint) {
  const Mat4 inverse = glm::inverse(state.engine.bones[joint].world);
  return std::isfinite(glm::determinant(inverse)) ? inverse : Mat4(0);
}

/// Past `start`, the distance nears `reach` as 1 − (3 / (x + 3))⁴ nears 1.
double softened(double distance, double start, double reach) {
  if (distance <= start || start >= reach) return distance;
  return reach - (reach - start) * std::pow(3 / ((distance - start) / (reach - start) + 3), 4);
}

}  // namespace

// The elbow turns about its axis to the angle that the law of cosines gives. The root then points the limb at
// the target, and rolls it until that axis is square to the pole.
void ozz_two_bone(State& state) {
  if (state.effectors.empty()) return;
  load_bones(state);
  const Mat4 into_root = into_bone(state, 0);
  const Mat4 into_elbow = into_bone(state, 1);
  const Mat3 elbow_to_root(into_root * state.engine.bones[1].world);
  const Vec3 opening = -engines::in_bone_frame(armature_of(state), 1, armature_of(state).bend_axis);
  const Vec3 elbow = transform_point(into_root, bone_position(state, 1));
  const Vec3 tip = transform_point(into_root, bone_position(state, 2));
  const Vec3 target = transform_point(into_root, target_in_world(state));
  const Vec3 pole = transform_point(into_root, needed_pole(state, elbow_axis(state)));
  const double a = glm::length(elbow);
  const double b = glm::distance(elbow, tip);
  if (a * b == 0) return;

  const auto inner_angle = [&](double span) {
    return std::acos(std::clamp((a * a + b * b - span * span) / (2 * a * b), -1.0, 1.0));
  };
  const Vec3 upper = -transform_point(into_elbow, bone_position(state, 0));
  const Vec3 lower = transform_point(into_elbow, bone_position(state, 2));
  const double side = glm::dot(glm::cross(upper, opening), lower) < 0 ? -1 : 1;
  const double span = softened(glm::length(target), (a + b) * (1 - state.settings.soften), a + b);
  const Quat bend = turn_about(opening, inner_angle(span) - side * inner_angle(glm::length(tip)));

  const Quat aim = turn_between(elbow + elbow_to_root * (bend * lower), target);
  const Vec3 normal = aim * (elbow_to_root * opening);
  const double roll = std::copysign(angle_between(glm::cross(target, pole), normal), glm::dot(normal, pole));
  const Quat turn = turn_by(direction_or(target, Vec3(0)) * roll) * aim;

  turn_bone(state, 1, lerp_turn(bend, state.settings.weight));
  record_bones(state, Pass::bend, 1);
  turn_bone(state, 0, lerp_turn(turn, state.settings.weight));
  record_bones(state, Pass::aim, 0);
  store_bones(state);
}

// Each joint turns the point on the line of sight that is as far away as the target is, onto the target.
void ozz_aim(State& state) {
  const Aim* aim = first_asked<Aim>(state);
  if (!aim) return;
  load_bones(state);
  const int last = last_joint(state) - 1;
  for (int j = 0; j <= last; ++j) {
    const Mat4 into_joint = into_bone(state, j);
    const auto carried = [&](const Vec3& direction) {
      const Vec3 own = engines::in_bone_frame(armature_of(state), last, direction);
      return direction_or(Mat3(into_joint * state.engine.bones[last].world) * own, own);
    };
    const Vec3 forward = carried(aim->forward);
    const Vec3 eye = transform_point(into_joint, bone_position(state, last + 1));
    const Vec3 target = transform_point(into_joint, in_world(state.body, aim->target));
    const double ahead2 = squared(target) - squared(across(eye, forward));
    if (ahead2 < 0 || squared(target) == 0) continue;
    Quat turn = turn_between(across(eye, forward) + forward * std::sqrt(ahead2), target);
    if (aim->up) {
      const Vec3 upright = Mat3(into_joint) * (state.body.rotation * *aim->up);
      turn = turn_around(glm::normalize(target), turn * carried(*aim->up), upright) * turn;
    }
    turn_bone(state, j, lerp_turn(turn, engines::aim_share(j, last + 1) * state.settings.weight));
    record_bones(state, Pass::turn, j);
  }
  store_bones(state);
}

}  // namespace ik::detail
