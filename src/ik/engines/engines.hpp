#pragma once

#include "ik/core/state.hpp"

// Other programs' solvers, as they behave, quirks and all. Each works on `state.engine.bones`, a chain of
// local transforms, and is in the source file of its heading.

namespace ik::detail {

// godot.cpp
void godot_iterate(State& state);
void godot_fabrik(State& state);
void godot_ccd(State& state);
void godot_jacobian(State& state);
void godot_two_bone(State& state);
void godot_look_at(State& state);

// threejs.cpp
void threejs_ccd(State& state);

// ozz.cpp
void ozz_two_bone(State& state);
void ozz_aim(State& state);

// unity.cpp
void unity_chain(State& state);
void unity_two_bone(State& state);
void unity_aim(State& state);

// bones.cpp: between a State and an engine's skeleton.

/// The problem's armature. A body with none is a skeleton with no rest rotations, whose bones' positions are
/// its offsets.
const Armature& armature_of(const State& state);
void make_default_armature(State& state);

/// Makes `state.engine.bones` from the pose.
void load_bones(State& state);

/// Brings `world` up to date, from `first` to the tip.
void place_bones(State& state, int first = 0);

/// Makes the pose from the bones, and places it.
void store_bones(State& state);
void record_bones(State& state, Pass pass, int joint);

Mat4 parent_in_world(const State& state, int joint);
inline Vec3 bone_position(const State& state, int joint) { return state.engine.bones[joint].world[3]; }

/// As engines find it: from the axes made unit, with X reversed in a mirrored space.
Quat rotation_in(const Mat4& matrix);

/// Turns a bone in its own frame, or in the world, and places those below it.
void turn_bone(State& state, int joint, const Quat& turn);
void turn_bone_in_world(State& state, int joint, const Quat& turn);

/// A share of a turn by a straight line between quaternions, which is not quite that share of its angle.
Quat lerp_turn(const Quat& turn, double weight);

/// Keeps `settings.weight` of each joint's turn from `from(joint)`, by the shortest arc.
template <class From>
void slerp_from(State& state, const From& from) {
  if (state.settings.weight >= 1) return;
  for (int j = 0; j <= last_joint(state); ++j) {
    Quat& rotation = state.pose[j].rotation;
    rotation = glm::normalize(glm::slerp(from(j), rotation, state.settings.weight));
  }
  place(state);
}

inline Vec3 target_in_world(const State& state) { return in_world(state.body, state.effectors[0].target); }

/// The pole in the world, mirrored if the bend is flipped.
std::optional<Vec3> given_pole(const State& state);

/// The axis that the armature gives the elbow, in the world.
Vec3 elbow_axis(const State& state);

/// For an engine that must have a pole: failing that, a point on the side that a turn about `axis` bends to.
Vec3 needed_pole(const State& state, const Vec3& axis);

/// Counts an iteration that begins with this error in the world.
void begin_engine_iteration(State& state, double error);

}  // namespace ik::detail
