// Godot 4.6's skeleton modifiers.
//
// FABRIK3D, CCDIK3D and JacobianIK3D move points in the skeleton's space. After each iteration the points
// become rotations, as swings from the incoming pose, and no joint may have turned by more than the cap. From
// one frame to the next they keep each bone's direction in the skeleton's space, whatever the clip does.

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "ik/engines/engines.hpp"
#include "ik/engines/godot_math.hpp"

namespace ik::detail {
namespace godot {
namespace {

GodotBone& bone_of(State& state, int joint) { return state.engine.bones[joint].godot; }
vec3& point_of(State& state, int joint) { return state.engine.bones[joint].godot.point; }

vec3 in_skeleton(const State& state, const Vec3& point) {
  const vec3 local = transform_point(glm::inverse(armature_of(state).to_world), point);
  return std::isfinite(length2(local)) ? local : vec3(0);
}

void record_points(State& state, Pass pass, int joint) {
  if (!recording(state)) return;
  for (int j = 0; j <= last_joint(state); ++j)
    state.positions[j] =
        in_body_space(state.body, transform_point(armature_of(state).to_world, point_of(state, j)));
  record(state, pass, joint);
}

void note_direction(State& state, int bone) {
  if (bone < 0 || bone == last_joint(state)) return;
  bone_of(state, bone).direction = normalized(point_of(state, bone + 1) - point_of(state, bone));
}

/// Takes `axes` and `origin` from a bone's parent to the bone.
void descend(const Transform& local, mat3& axes, vec3& origin) {
  origin = axes * vec3(local.translation) + origin;
  axes = axes * axes_of(quat(local.rotation), local.scale);
}

/// Takes the points from the pose, and the limits from the joints.
void load_points(State& state) {
  load_bones(state);
  const Armature& armature = armature_of(state);
  mat3 axes(1);
  vec3 origin(0);
  for (const Transform& local : armature.above) descend(local, axes, origin);
  state.engine.godot_root.parent = rotation_of(axes);
  for (int j = 0; j <= last_joint(state); ++j) {
    const Transform& local = state.engine.bones[j].local;
    GodotBone& bone = bone_of(state, j);
    descend(local, axes, origin);
    bone.point = origin;
    if (j == 0) state.engine.godot_root.point = origin;
    note_direction(state, j - 1);

    const vec3 offset = j < last_joint(state) ? vec3(state.engine.bones[j + 1].local.translation) : vec3(0);
    if (is_tiny(offset)) continue;
    const Link& link = state.links[j];
    if (const auto* hinge = std::get_if<Hinge>(link.type))
      bone.axis = engines::in_bone_frame(armature, j, hinge->axis);
    if (const auto* cone = std::get_if<Cone>(link.type)) bone.cone = static_cast<float>(cone->angle);
    bone.forward = bone.axis ? flattened(normalized(offset), *bone.axis) : normalized(offset);
    bone.length = glm::length(offset);
    bone.rotation = bone.incoming = rotation_of(axes_of(
        quat(engines::local_rotation(armature_of(state), j, link.context.input.rotation)), local.scale));
  }
}

/// The turn about a hinge's axis by the angle between two vectors, or none below about 0.26°.
quat hinge_turn(const vec3& axis, const vec3& from, const vec3& to) {
  const double cosine = glm::dot(from, to);
  if (cosine > 1 - double{epsilon}) return identity;
  if (cosine < double{epsilon} - 1) return about(axis, static_cast<float>(pi));
  return about(axis, std::copysign(angle(from, to), glm::dot(glm::cross(from, to), axis)));
}

/// Turns the directions into rotations, and lays the points out again from those.
void rebuild(State& state, double cap) {
  quat parent = state.engine.godot_root.parent;
  point_of(state, 0) = state.engine.godot_root.point;
  for (int j = 0; j < last_joint(state); ++j) {
    GodotBone& bone = bone_of(state, j);
    if (bone.length == 0) continue;
    bone.frame = normalized(parent * bone.incoming);
    const vec3 wanted = normalized(undo(bone.frame, bone.direction));
    const quat turn = bone.axis ? hinge_turn(normalized(*bone.axis), bone.forward, wanted)
                                : swing(arc(bone.forward, wanted), bone.forward);
    bone.rotation = step_toward(bone.rotation, bone.incoming * turn, cap);
    parent = normalized(parent * bone.rotation);
    point_of(state, j + 1) = bone.point + parent * bone.forward * bone.length;
  }
  for (int j = 0; j < last_joint(state); ++j) note_direction(state, j);
}

void store_rotations(State& state) {
  for (int j = 0; j < last_joint(state); ++j) {
    const GodotBone& bone = bone_of(state, j);
    state.engine.bones[j].local.rotation =
        bone.length > 0
            ? Quat(bone.rotation)
            : engines::local_rotation(armature_of(state), j, state.links[j].context.input.rotation);
    if (bone.cone && angle(bone.incoming * bone.forward, bone.rotation * bone.forward) > *bone.cone - 0.001F)
      state.held_joint = j;
  }
  store_bones(state);
}

void apply_influence(State& state) {
  slerp_from(state, [&](int joint) { return state.links[joint].context.input.rotation; });
}

enum class Toward { root, tip };

/// A tiny move is dropped. So is one that would reverse the next bone of the pass.
void move_point(State& state, int joint, const vec3& to, Toward pass) {
  vec3& point = point_of(state, joint);
  if (is_tiny(glm::distance(point, to))) return;
  const int next = pass == Toward::root ? joint - 1 : joint;
  if (next >= 0 && bone_of(state, next).length > 0) {
    const GodotBone& bone = bone_of(state, next);
    const vec3 span = pass == Toward::root ? to - bone.point : point_of(state, next + 1) - to;
    if (std::abs(glm::dot(bone.direction, normalized(span)) + 1.0) < double_epsilon) {
      const vec3 whole = bone.direction * bone.length;
      point = pass == Toward::root ? bone.point + whole : point_of(state, next + 1) - whole;
      return;
    }
  }
  point = to;
  note_direction(state, joint - 1);
  note_direction(state, joint);
}

/// `span` in the plane of a hinge, at its own length.
vec3 on_plane(const vec3& span, const vec3& given_axis, const quat& frame) {
  const vec3 axis = normalized(given_axis);
  const vec3 local = undo(frame, span);
  if (std::abs(glm::dot(normalized(local), axis)) > 1 - double_epsilon) return span;
  const vec3 flat = flattened(normalized(local), axis);
  return frame * (is_tiny(glm::length(local)) ? flat : normalized(flat) * glm::length(local));
}

/// `span` within a cone about `forward`, at its own length. Godot works with the cone standing on +Y.
vec3 in_cone(const vec3& span, float half_angle, const vec3& forward, const quat& frame) {
  constexpr vec3 up(0, 1, 0);
  const vec3 local = undo(frame, span);
  if (is_tiny(glm::length(local))) return span;
  const quat cone = normalized(arc(up, normalized(forward)));
  vec3 way = undo(cone, normalized(normalized(local)));
  if (const float lean = angle(way, up); lean > half_angle) {
    const vec3 side(way.x, 0, way.z);
    const vec3 axis = length2(side) > epsilon ? normalized(glm::cross(up, normalized(side)))
                      : std::abs(lean - pi) < double_epsilon * pi ? any_perpendicular(up)
                                                                  : normalized(glm::cross(up, way));
    way = normalized(about(axis, half_angle) * up);
  }
  return frame * (cone * way * glm::length(local));
}

/// Moves the end of a bone that the pass is heading for, as the bone's limit asks. Toward the root, the limit
/// is given the bone back to front, so a cone throws the joint to the far side: FABRIK3D with cones misses.
/// The limit is measured from the bone `gauge`.
void apply_limit(State& state, int joint, const GodotBone& gauge, Toward pass) {
  const GodotBone& bone = bone_of(state, joint);
  if (!bone.axis && !bone.cone) return;
  const int moving = pass == Toward::root ? joint : joint + 1;
  const vec3 anchor = point_of(state, pass == Toward::root ? joint + 1 : joint);
  const vec3 span = point_of(state, moving) - anchor;
  move_point(state, moving,
             anchor + (bone.axis ? on_plane(span, *bone.axis, gauge.frame)
                                 : in_cone(span, *bone.cone, gauge.forward, gauge.frame)),
             pass);
}

void fabrik_pass(State& state, const vec3& end, Toward pass) {
  const bool inward = pass == Toward::root;
  const Pass name = inward ? Pass::tip_to_root : Pass::root_to_tip;
  bool begun = false;
  for (int k = 0; k < last_joint(state); ++k) {
    const int joint = inward ? last_joint(state) - 1 - k : k;
    const GodotBone& bone = bone_of(state, joint);
    if (bone.length == 0) continue;
    const int fixed = inward ? joint + 1 : joint;
    const int moving = inward ? joint : joint + 1;
    if (!std::exchange(begun, true)) {
      move_point(state, fixed, end, pass);
      record_points(state, name, fixed);
    }
    const vec3 anchor = point_of(state, fixed);
    move_point(state, moving, anchor + normalized(point_of(state, moving) - anchor) * bone.length, pass);
    apply_limit(state, joint, bone, pass);
    record_points(state, name, moving);
  }
}

/// What the exported script does where there is no pole: the more the input is bent, the more its own plane
/// counts.
Vec3 axis_as_bent(const State& state) {
  const Vec3 axis = elbow_axis(state);
  const Vec3 elbow = bone_position(state, 1);
  const Vec3 normal = glm::cross(direction_or(elbow - bone_position(state, 0), Vec3(0)),
                                 direction_or(bone_position(state, 2) - elbow, Vec3(0)));
  return direction_or(normal + axis * std::max(0.0, telling_bend - glm::length(normal)), axis);
}

}  // namespace
}  // namespace godot

void godot_fabrik(State& state) {
  using namespace godot;
  fabrik_pass(state, in_skeleton(state, target_in_world(state)), Toward::root);
  fabrik_pass(state, state.engine.godot_root.point, Toward::tip);
}

// From each joint in turn, tip first, a pass runs back out to the tip. A step swings only the next point.
void godot_ccd(State& state) {
  using namespace godot;
  const vec3 target = in_skeleton(state, target_in_world(state));
  const int tip = last_joint(state);
  for (int first = tip - 1; first >= 0; --first) {
    for (int j = first; j < tip; ++j) {
      const GodotBone& bone = bone_of(state, j);
      const vec3 to_tip = point_of(state, tip) - bone.point;
      const vec3 to_target = target - bone.point;
      if (bone.length == 0 || is_tiny(length2(to_target) * length2(to_tip))) continue;
      const quat turn = arc(normalized(to_tip), normalized(to_target));
      move_point(state, j + 1, bone.point + turn * (point_of(state, j + 1) - bone.point), Toward::tip);
      apply_limit(state, j, bone, Toward::tip);
      record_points(state, Pass::swing, j + 1);
    }
  }
}

// Joint by joint from the root, θ = |r × e| / |r|², with r the arm to the tip and e the error. The step is
// dropped once |r × e|² is tiny in the skeleton's units. All limits below are measured from this bone.
void godot_jacobian(State& state) {
  using namespace godot;
  const vec3 target = in_skeleton(state, target_in_world(state));
  const int tip = last_joint(state);
  for (int j = 0; j < tip; ++j) {
    const GodotBone& bone = bone_of(state, j);
    const vec3 arm = point_of(state, tip) - bone.point;
    const vec3 torque = glm::cross(arm, target - point_of(state, tip));
    if (bone.length == 0 || is_tiny(length2(torque))) continue;
    const double step = glm::length(torque) / std::max<double>(double_epsilon, length2(arm));
    const quat turn = about(normalized(torque), static_cast<float>(std::min(step, state.settings.max_turn)));
    for (int k = j; k < tip; ++k) {
      move_point(state, k + 1, bone.point + turn * (point_of(state, k + 1) - bone.point), Toward::tip);
      apply_limit(state, k, bone, Toward::tip);
    }
    record_points(state, Pass::turn, j);
  }
}

void godot_iterate(State& state) {
  using namespace godot;
  if (state.effectors.empty()) return;
  load_points(state);
  History* const history = state.history;
  const bool goes_on = history && history->frames > 0 && history->destination == state.pose;
  for (int j = 0; goes_on && j <= last_joint(state); ++j) {
    point_of(state, j) = history->points[j];
    note_direction(state, j - 1);
  }
  rebuild(state, pi);

  const double scale = engines::skeleton_scale(armature_of(state));
  const vec3 target = in_skeleton(state, target_in_world(state));
  const auto miss = [&] {
    return std::sqrt(double{length2(target - point_of(state, last_joint(state)))}) * scale;
  };
  // The first iteration is made even on the target.
  while (has_iterations(state) &&
         (state.outcome.iterations == 0 || miss() > tolerance_of(state, state.effectors[0]))) {
    begin_engine_iteration(state, miss());
    state.solver->step(state);
    rebuild(state, state.settings.max_turn);
    record_points(state, Pass::rebuild, 0);
  }
  store_rotations(state);
  if (state.outcome.iterations > 0) amend_record(state);
  if (history) {
    for (int j = 0; j <= last_joint(state); ++j) history->points[j] = point_of(state, j);
    history->destination = state.pose;
    ++history->frames;
  }
  apply_influence(state);
}

// The elbow goes to the pole's side of the line to the target. Each bone swings there from the incoming pose.
void godot_two_bone(State& state) {
  using namespace godot;
  if (state.effectors.empty()) return;
  load_points(state);
  const vec3 root = point_of(state, 0);
  const vec3 line = in_skeleton(state, target_in_world(state)) - root;
  const double upper = glm::distance(root, point_of(state, 1));
  const double lower = glm::distance(point_of(state, 1), point_of(state, 2));
  if (is_tiny(line) || bone_of(state, 0).length == 0 || bone_of(state, 1).length == 0) return;

  const vec3 way = normalized(line);
  const vec3 to_pole = in_skeleton(state, needed_pole(state, axis_as_bent(state))) - root;
  const double span = std::clamp<double>(glm::length(line), std::abs(upper - lower), upper + lower);
  const double along = (span * span + upper * upper - lower * lower) / (2 * span);
  const vec3 elbow = way * static_cast<float>(along) +
                     normalized(to_pole - way * glm::dot(to_pole, way)) *
                         static_cast<float>(std::sqrt(std::max(0.0, upper * upper - along * along)));
  bone_of(state, 0).direction = normalized(elbow);
  bone_of(state, 1).direction = normalized(way * static_cast<float>(span) - elbow);
  rebuild(state, pi);
  for (int j = 0; j < 2; ++j) {
    state.engine.bones[j].local.rotation = bone_of(state, j).rotation;
    record_bones(state, Pass::turn, j);
  }
  store_bones(state);
  apply_influence(state);
}

// Each bone turns about its upright axis, and then nods, until one of its own axes points at the target.
void godot_look_at(State& state) {
  const Aim* aim = first_asked<Aim>(state);
  if (!aim) return;
  load_bones(state);
  const Armature& armature = armature_of(state);
  for (int j = 0; j < last_joint(state); ++j) {
    const auto [forward, upright] = engines::look_axes(armature, j, aim->forward, aim->up);
    const Vec3 primary = engines::Axis{upright}.vector();
    const Vec3 secondary = engines::Axis{3 - upright - forward.index}.vector();
    const Vec3 in_parent = glm::conjugate(rotation_in(parent_in_world(state, j))) *
                           direction_or(in_world(state.body, aim->target) - bone_position(state, j), Vec3(0));
    if (godot::is_tiny(glm::abs(in_parent) - primary)) continue;

    const Vec3 gaze = glm::conjugate(state.engine.bones[j].local.rotation) * in_parent;
    const double yaw = angle_around(primary, forward.vector(), gaze);
    const double pitch = angle_around(secondary, forward.vector(), turn_about(primary, -yaw) * gaze);
    const double share = engines::aim_share(j, last_joint(state));
    const auto* cone = std::get_if<Cone>(state.links[j].type);
    const double most = cone ? engines::aim_limit(*cone, share) : pi;
    if (std::max(std::abs(yaw), std::abs(pitch)) > most) state.held_joint = j;
    const Quat turn = turn_about(primary, std::clamp(yaw, -most, most)) *
                      turn_about(secondary, std::clamp(pitch, -most, most));
    turn_bone(state, j, turn_by(turn_vector(turn) * (share * state.settings.weight)));
    record_bones(state, Pass::turn, j);
  }
  store_bones(state);
}

}  // namespace ik::detail
