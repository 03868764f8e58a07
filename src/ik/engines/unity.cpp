// Unity's Animation Rigging constraints, from reading version 1.3. They work in the world, and start from the
// incoming pose on every frame. Where the last bone has an orientation, that bone is the constraint's tip,
// and takes the target's rotation.

#include <algorithm>
#include <cmath>

#include "ik/engines/engines.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

/// Call once the bones are stored. `from` is the tip's frame that the blend begins at.
void rotate_tip(State& state, int tip, const Quat& from) {
  if (tip == last_joint(state)) return;
  const Quat frame =
      lerp_turn(orientation_asked(state, tip) * glm::conjugate(from), state.settings.weight) * from;
  state.pose[tip].rotation = glm::normalize(glm::conjugate(parent_frame(state, tip)) * frame);
  place(state);
  record(state, Pass::orient, tip);
}

/// ChainIKConstraint's points are those of the body from the root to `tip`.
void slide_points(State& state, int tip, const Vec3& end, Pass pass) {
  const int way = pass == Pass::tip_to_root ? -1 : 1;
  int joint = way < 0 ? tip : 0;
  state.positions[joint] = end;
  record(state, pass, joint);
  for (int placed = 0; placed < tip; ++placed, joint += way) {
    const Vec3& anchor = state.positions[joint];
    Vec3& point = state.positions[joint + way];
    point = anchor + direction_or(point - anchor, Vec3(0)) * state.lengths[std::min(joint, joint + way)];
    record(state, pass, joint + way);
  }
}

}  // namespace

void unity_chain(State& state) {
  if (state.effectors.empty()) return;
  state.settings.iterations = std::clamp(state.settings.iterations, 1, engines::unity_most_iterations);
  const auto [tip, target, task, next] = state.effectors[0];
  const double tolerance = std::min(*state.tasks[task].tolerance, engines::unity_most_tolerance);
  const Vec3 root = state.positions[0];
  double reach = 0;
  for (int j = 0; j < tip; ++j) reach += state.lengths[j];
  load_bones(state);

  if (glm::distance(root, target) > reach) {
    begin_engine_iteration(state, state.error);
    for (int j = 0; j < tip; ++j)
      state.positions[j + 1] = state.positions[j] + glm::normalize(target - root) * state.lengths[j];
    record(state, Pass::straighten, 0);
  } else {
    while (glm::distance(state.positions[tip], target) > tolerance && has_iterations(state)) {
      begin_engine_iteration(state, glm::distance(state.positions[tip], target));
      slide_points(state, tip, target, Pass::tip_to_root);
      slide_points(state, tip, root, Pass::root_to_tip);
    }
  }
  // Each bone turns by the weight toward its solved direction, from wherever its parent has carried it.
  for (int j = 0; j < tip; ++j) {
    const Quat turn = turn_between(bone_position(state, j + 1) - bone_position(state, j),
                                   state.body.rotation * (state.positions[j + 1] - state.positions[j]));
    turn_bone_in_world(state, j, lerp_turn(turn, state.settings.weight));
  }
  store_bones(state);
  rotate_tip(state, tip, state.frames[tip]);
}

// The weight moves the target, not the joints. The elbow bends in the plane that it came in with.
void unity_two_bone(State& state) {
  constexpr double no_plane = 1e-8;  // m⁴: a cross product, squared.
  // Of the reach squared: an elbow this near the line ignores the hint.
  constexpr double too_straight = 1e-3;
  if (state.effectors.empty()) return;
  load_bones(state);
  const double weight = state.settings.weight;
  if (weight <= 0) return;
  const Quat tip_frame = state.frames[2];
  const Vec3 root = bone_position(state, 0);
  const auto from_root = [&](int joint) { return bone_position(state, joint) - root; };
  const Vec3 target = glm::mix(from_root(2), target_in_world(state) - root, weight);
  const std::optional<Vec3> hint = given_pole(state);
  const Vec3 lower = from_root(2) - from_root(1);
  const double a = glm::length(from_root(1));
  const double b = glm::length(lower);
  if (a * b == 0) return;

  Vec3 axis(0, 1, 0);
  for (const Vec3& other : {target, hint.value_or(root) - root, from_root(1)}) {
    if (const Vec3 normal = glm::cross(other, lower); squared(normal) >= no_plane)
      axis = glm::normalize(normal);
  }
  const auto inner_angle = [&](const Vec3& span) {
    return std::acos(std::clamp((a * a + b * b - squared(span)) / (2 * a * b), -1.0, 1.0));
  };
  turn_bone_in_world(state, 1, turn_about(axis, inner_angle(from_root(2)) - inner_angle(target)));
  record_bones(state, Pass::bend, 1);
  turn_bone_in_world(state, 0, turn_between(from_root(2), target));
  record_bones(state, Pass::aim, 0);

  const Vec3 line = direction_or(from_root(2), Vec3(0));
  if (hint && squared(line) > 0 && squared(across(from_root(1), line)) > too_straight * (a + b) * (a + b)) {
    const Quat roll = turn_around(line, from_root(1), *hint - root);
    turn_bone_in_world(state, 0, glm::normalize(Quat(roll.w, Vec3(roll.x, roll.y, roll.z) * weight)));
    record_bones(state, Pass::pole, 0);
  }
  store_bones(state);
  rotate_tip(state, 2, tip_frame);
}

// MultiAimConstraint with no world up: each bone takes the shortest turn that points one of its own axes.
void unity_aim(State& state) {
  const Aim* aim = first_asked<Aim>(state);
  if (!aim) return;
  load_bones(state);
  for (int j = 0; j < last_joint(state); ++j) {
    const Vec3 forward = engines::look_axes(armature_of(state), j, aim->forward, {}).forward.vector();
    const Vec3 gaze = glm::conjugate(rotation_in(state.engine.bones[j].world)) *
                      (in_world(state.body, aim->target) - bone_position(state, j));
    const double share = engines::aim_share(j, last_joint(state));
    const auto* cone = std::get_if<Cone>(state.links[j].type);
    const double most = cone ? engines::aim_limit(*cone, share) : pi;
    const double angle = angle_between(forward, gaze);
    if (angle > most) state.held_joint = j;
    const Quat turn = turn_about(turn_axis(forward, gaze), std::min(angle, most));
    turn_bone(state, j, lerp_turn(turn, share * state.settings.weight));
    record_bones(state, Pass::turn, j);
  }
  store_bones(state);
}

}  // namespace ik::detail
