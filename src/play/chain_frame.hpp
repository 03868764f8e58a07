#pragma once

// One chain on one frame: its bones, what is asked of it, its poses and its result.

#include "ik/chain.hpp"
#include "ik/problem.hpp"
#include "ik/trace.hpp"
#include "scene/world.hpp"
#include "script/run.hpp"

namespace play {

using ik::Quat, ik::Vec3;
using scene::Aim, scene::Body, scene::Chain, scene::Foot, scene::Gait, scene::InputKey, scene::Limit,
    scene::LimitType, scene::Mistake, scene::Obstacle, scene::Stance, scene::Start, scene::Target,
    scene::Tuning, scene::Turn, scene::World;

struct Placement {
  Vec3 position{0};
  Quat turn = ik::no_turn;  ///< The whole turn from rest.

  Vec3 carry(const Vec3& offset) const { return position + turn * offset; }
};

/// Bone i runs from joint i to joint i + 1.
struct Pose {
  std::vector<Vec3> joints;     ///< In the world.
  std::vector<Quat> rotations;  ///< One a bone. A branch's first is its hub's whole turn.
  std::vector<Vec3> shifts;     ///< One a bone: how far its first joint has slid, or a free root has moved.
};

/// A chain's bones, and what carries them.
struct Limb {
  std::vector<Vec3> rest;
  std::vector<ik::JointType> types;  ///< One a bone.
  std::vector<double> stiffness;     ///< Empty, or one a bone.
  std::vector<ik::Mimic> mimics;     ///< Empty, or one a bone. A leader is one of the limb's own joints.
  std::vector<ik::Mat3> stretches;   ///< On a rig with uneven scales: one a joint.
  std::vector<int> nodes;            ///< On a rig. An end beyond the tip is a node past the rig's own.
  Vec3 origin{0};                    ///< Where the root is in the world, before it shifts.
  Quat turn = ik::no_turn;           ///< Of what carries the root.
  ik::Mat4 to_world{1};              ///< Takes a point at rest along with what carries the root.
  Pose input;
  std::shared_ptr<const ik::Armature> armature;  ///< In an engine.
  bool cones_on_input = false;                   ///< Cones are centred on the input pose, not on rest.
};

/// What is asked of a chain, in the world.
struct Goal {
  Vec3 target{0};
  double target_weight = 1;
  bool looks = false;        ///< The target is for the line of sight, not for the tip.
  bool eye_at_bone = false;  ///< That line starts at the last bone's root, not at the tip.
  std::optional<Vec3> pole;
  double pole_weight = 1;
  int bend = 1;
  double swivel = 0;                ///< Radians.
  Quat mount = ik::no_turn;         ///< The turn of the joint or prop that the target goes with.
  std::optional<Quat> tip_turn;     ///< The whole turn from rest of a hand or a foot.
  std::optional<Quat> orientation;  ///< The whole turn from rest of the bone of `oriented_joint`.
  int oriented_joint = 0;
  double orientation_weight = 1;
  std::optional<Aim> aim;
  Vec3 forward{1, 0, 0};
  std::optional<Vec3> up;
  std::vector<Turn> stay_pose;
  std::vector<Obstacle> obstacles;  ///< Only where the solver takes them.
  bool operator==(const Goal&) const = default;
};

/// One of the things that are asked of a chain, measured on the solved pose.
struct TaskReport {
  std::string_view field;  ///< The key that asks for it: "target", "orientation", "pole" and so on.
  bool is_goal = true;     ///< A chain that misses a goal has not reached. The others are preferences.
  bool met = true;
  bool ignored = false;
  double error = 0;
  double angle_error = 0;  ///< Degrees.
};

/// A joint of one of the world's chains.
struct JointIndex {
  std::size_t chain = 0;
  int joint = 0;
  bool operator==(const JointIndex&) const = default;
};

/// A field that was set and had no say.
struct Ignored {
  std::string_view field;
  bool by_group = false;  ///< Another chain's setting was used. Otherwise the solver does not take it.
};

struct Result {
  ik::Status status = ik::Status::reached;
  int iterations = 0;
  double error = 0;                   ///< Of the target.
  std::optional<JointIndex> limited;  ///< With `Status::limited`: the joint that is in the way.
  bool restarted = false;
  bool gliding = false;  ///< `max_speed` held the chain back.
  ik::Guards guards;
  /// On request, for a miss: the iterations to give `robust`, if that would reach.
  std::optional<int> robust_iterations;
  std::string breakdown;
  std::vector<TaskReport> tasks;  ///< The target first.
  std::vector<Ignored> ignored;
  std::optional<script::Run> script;
};

/// The distinct poses that meet a chain's goals. See ik/solutions.hpp.
struct Solutions {
  std::vector<Pose> poses;
  std::vector<std::vector<double>> values;  ///< One a pose, if the chain has values.
  bool is_self_motion = false;
};

/// One chain on one frame.
struct ChainFrame {
  Limb limb;
  Goal goal;
  std::size_t lead = 0;   ///< The chain whose settings solve it, with all that share its joints.
  std::size_t group = 0;  ///< Its place among the frame's groups, and among that group's members.
  std::size_t member = 0;
  ik::Settings settings;                       ///< As the solver was given them.
  ik::Solver own_solver = ik::Solver::fabrik;  ///< What the chain itself asks for.
  Pose start;                                  ///< What the solver began from.
  Pose solved;                                 ///< What the next warm start begins from.
  Pose shown;                                  ///< Blended by `weight`.
  Result result;
  double weight = 1;
  bool pulls_body = false;        ///< Its free root moves by moving the rig's spine and pelvis.
  Vec3 carried_offset{0};         ///< From its end to the joint that it carries, in the clip.
  std::optional<Vec3> bend_axis;  ///< Of two bones in an engine. It is chosen once.
  ik::Trace trace;                ///< Only on request. It is in the world.
  /// On request, where a warm start had nothing left to do: the solve to this target from the input pose.
  std::shared_ptr<const ChainFrame> from_input;
  bool is_from_input = false;
  std::shared_ptr<const Solutions> solutions;  ///< Only on request.
  std::vector<Vec3> trail;
  std::vector<std::vector<Vec3>> ghosts;  ///< Oldest first, as is the trail.
};

/// The solve to look at.
inline const ChainFrame& studied(const ChainFrame& state) {
  return state.from_input ? *state.from_input : state;
}

/// The frame, in the world, that joint `joint` turns in.
Quat frame_above(const Limb& limb, const Pose& pose, std::size_t joint);

/// Bone `bone`'s whole turn from rest, in the world.
inline Quat whole_turn(const Limb& limb, const Pose& pose, std::size_t bone) {
  return frame_above(limb, pose, bone + 1);
}

inline Vec3 rest_bone(const Limb& limb, std::size_t bone) { return limb.rest[bone + 1] - limb.rest[bone]; }

/// What the type of a bone's first joint needs to know.
ik::JointContext context_of(const Limb& limb, std::size_t bone);

bool is_at_limit(const Limb& limb, const Pose& pose, std::size_t bone);

/// Where the line of sight starts.
inline const Vec3& eye_of(const Goal& goal, const std::vector<Vec3>& joints) {
  return joints[joints.size() - (goal.eye_at_bone ? 2 : 1)];
}

/// The pole where the chain bends toward it: mirrored through the root if the bend is flipped.
std::optional<Vec3> effective_pole(const ChainFrame& chain);

/// The distances from the root that the tip can have, limits aside.
ik::Reach reach_of(const ChainFrame& chain);

/// Whether the tip can really get that far: no joint keeps the bones from lying in one line.
bool has_round_reach(const Limb& limb);

/// Null if the chain has no such task.
const TaskReport* find_task(const Result& result, std::string_view field);

/// The target is where no pose could put the tip, limits aside.
inline bool out_of_reach(const Result& result) {
  return result.status == ik::Status::too_far || result.status == ik::Status::too_close;
}

}  // namespace play
