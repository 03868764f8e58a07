// three.js's CCDIKSolver. It has no tolerance: it runs every iteration, unless no joint turns at all.
//
// It starts from the bones as they are. An AnimationMixer writes a bone only when the clip's value for it has
// changed, so under a clip the moving joints start cold and the still ones warm.

#include <algorithm>
#include <cmath>

#include "ik/engines/engines.hpp"

namespace ik::detail {
namespace {

void run_mixer(State& state) {
  constexpr double unchanged = 1e-14;  // The rounding of interpolating between equal keys.
  History* const history = state.history;
  if (!history) return;
  for (int j = 0; j <= last_joint(state); ++j) {
    const Quat& input = state.links[j].context.input.rotation;
    if (history->frames > 0 && glm::length(input - history->input[j].rotation) > unchanged)
      state.pose[j].rotation = input;
    history->input[j].rotation = input;
  }
  ++history->frames;
}

/// `limitation`: the whole angle is kept, and put about the axis.
Quat about_limitation(const Quat& rotation, const Vec3& axis) {
  const double w = std::clamp(rotation.w, -1.0, 1.0);
  const bool backward = glm::dot(Vec3(rotation.x, rotation.y, rotation.z), axis) < 0;
  return {w, axis * (backward ? -1.0 : 1.0) * std::sqrt(1 - w * w)};
}

/// Returns whether the hinge's range held the joint back.
bool clamp_euler(const engines::EulerLimit& limit, Quat& rotation) {
  Vec3 angles = engines::to_euler(rotation, limit.order);
  bool held = false;
  for (int i = 0; i < 3; ++i) {
    const double middle = (limit.min[i] + limit.max[i]) / 2;
    const double nearest_lap = middle + std::remainder(angles[i] - middle, 2 * pi);
    angles[i] = std::clamp(nearest_lap, limit.min[i], limit.max[i]);
    held = held || (angles[i] != nearest_lap && limit.min[i] < limit.max[i]);
  }
  rotation = engines::from_euler(angles, limit.order);
  return held;
}

Hinge hinge_in_bone(const State& state, int joint) {
  const auto& hinge = std::get<Hinge>(*state.links[joint].type);
  return {engines::in_bone_frame(armature_of(state), joint, hinge.axis), hinge.min, hinge.max};
}

/// Returns whether the joint had far enough to turn.
bool turn_link(State& state, int joint, const Vec3& target) {
  constexpr double least_angle = 1e-5;
  EngineBone& bone = state.engine.bones[joint];
  const Quat into_bone = glm::conjugate(rotation_in(bone.world));
  const auto toward = [&](const Vec3& point) {
    return direction_or(into_bone * (point - bone_position(state, joint)), Vec3(0));
  };
  const Vec3 from = toward(bone_position(state, last_joint(state)));
  const Vec3 to = toward(target);
  const double angle = std::acos(std::clamp(glm::dot(from, to), -1.0, 1.0));
  if (angle < least_angle) return false;

  Quat& rotation = bone.local.rotation;
  // With the target straight behind there is no axis. three.js then shrinks the quaternion, and turns
  // nothing.
  if (const Vec3 axis = glm::cross(from, to); squared(axis) > 0)
    rotation *= turn_about(glm::normalize(axis), std::min(angle, state.settings.max_turn));
  if (bone.euler && bone.euler->by_axis) {
    rotation = about_limitation(rotation, hinge_in_bone(state, joint).axis);
  } else if (bone.euler && clamp_euler(*bone.euler, rotation)) {
    state.held_joint = joint;
  }
  place_bones(state, joint);
  record_bones(state, Pass::turn, joint);
  return true;
}

}  // namespace

void threejs_ccd(State& state) {
  if (state.effectors.empty()) return;
  run_mixer(state);
  state.saved.step = state.pose;
  load_bones(state);
  for (int j = 0; j < last_joint(state); ++j) {
    if (std::holds_alternative<Hinge>(*state.links[j].type))
      state.engine.bones[j].euler =
          engines::euler_limit(armature_of(state).binds[j].rotation, hinge_in_bone(state, j));
  }
  const Vec3 target = target_in_world(state);
  for (bool turned = true; turned && has_iterations(state);) {
    begin_engine_iteration(state, glm::distance(bone_position(state, last_joint(state)), target));
    turned = false;
    state.held_joint.reset();
    for (int j = last_joint(state) - 1; j >= 0; --j) turned = turn_link(state, j, target) || turned;
  }
  store_bones(state);
  slerp_from(state, [&](int joint) { return state.saved.step[joint].rotation; });
}

}  // namespace ik::detail
