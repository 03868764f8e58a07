#include <glm/matrix.hpp>

#include "ik/core/stretch.hpp"
#include "ik/engines/engines.hpp"

namespace ik::detail {

const Armature& armature_of(const State& state) {
  return state.engine.armature ? *state.engine.armature : state.engine.default_armature;
}

void make_default_armature(State& state) {
  Armature& armature = state.engine.default_armature;
  armature.to_world = glm::mat4_cast(state.body.rotation);
  armature.bases.assign(state.links.size(), no_turn);
  armature.binds.clear();
  for (int j = 0; j <= last_joint(state); ++j)
    armature.binds.push_back({state.body.joints[j].offset + state.pose[j].shift});
  armature.binds[0].translation += glm::conjugate(state.body.rotation) * state.body.origin;
  if (last_joint(state) < 2) return;
  const Vec3& upper = state.body.joints[1].offset;
  const Vec3& lower = state.body.joints[2].offset;
  armature.bend_axis = turn_axis(glm::conjugate(state.links[1].context.input.rotation) * upper, lower);
}

void load_bones(State& state) {
  state.engine.root_parent = engines::root_parent(armature_of(state));
  state.engine.bones.resize(state.links.size());
  for (int j = 0; j <= last_joint(state); ++j) {
    state.engine.bones[j] = {armature_of(state).binds[j]};
    state.engine.bones[j].local.rotation =
        engines::local_rotation(armature_of(state), j, state.pose[j].rotation);
  }
  place_bones(state);
}

Mat4 parent_in_world(const State& state, int joint) {
  return joint > 0 ? state.engine.bones[joint - 1].world : state.engine.root_parent;
}

void place_bones(State& state, int first) {
  for (int j = first; j <= last_joint(state); ++j)
    state.engine.bones[j].world = parent_in_world(state, j) * matrix_of(state.engine.bones[j].local);
}

void store_bones(State& state) {
  const Armature& armature = armature_of(state);
  for (int j = 0; j < last_joint(state); ++j) {
    state.pose[j].rotation =
        joint_rotation(armature.bases[j], armature.binds[j].rotation, state.engine.bones[j].local.rotation);
  }
  place(state);
}

void record_bones(State& state, Pass pass, int joint) {
  if (!recording(state)) return;
  store_bones(state);
  record(state, pass, joint);
}

Quat rotation_in(const Mat4& matrix) {
  Mat3 axes(matrix);
  const double handedness = glm::determinant(axes);
  if (handedness == 0) return no_turn;
  for (int i = 0; i < 3; ++i) axes[i] = glm::normalize(i == 0 && handedness < 0 ? -axes[i] : axes[i]);
  return glm::normalize(glm::quat_cast(axes));
}

void turn_bone(State& state, int joint, const Quat& turn) {
  Quat& rotation = state.engine.bones[joint].local.rotation;
  rotation = glm::normalize(rotation * turn);
  place_bones(state, joint);
}

void turn_bone_in_world(State& state, int joint, const Quat& turn) {
  const Quat frame = rotation_in(parent_in_world(state, joint)) * state.engine.bones[joint].local.rotation;
  turn_bone(state, joint, glm::conjugate(frame) * turn * frame);
}

Quat lerp_turn(const Quat& turn, double weight) {
  return glm::normalize(no_turn * (1 - weight) + (turn.w < 0 ? -turn : turn) * weight);
}

std::optional<Vec3> given_pole(const State& state) {
  const Pole* pole = first_asked<Pole>(state);
  if (!pole || !pole->point) return std::nullopt;
  return in_world(state.body, pole->bend < 0 ? 2.0 * state.positions[0] - *pole->point : *pole->point);
}

Vec3 elbow_axis(const State& state) {
  return state.body.rotation * (state.frames[1] * armature_of(state).bend_axis);
}

Vec3 needed_pole(const State& state, const Vec3& axis) {
  if (const auto point = given_pole(state)) return *point;
  const Pole* pole = first_asked<Pole>(state);
  const Vec3 root = bone_position(state, 0);
  return root + glm::cross(target_in_world(state) - root, pole && pole->bend < 0 ? -axis : axis);
}

void begin_engine_iteration(State& state, double error) {
  state.engine.start_error = error;
  count_iteration(state, error);
}

}  // namespace ik::detail
