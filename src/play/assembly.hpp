#pragma once

// A group of chains as one ik::Problem.

#include "base/stop.hpp"
#include "play/chain_frame.hpp"

namespace play {

/// One chain's part in an assembly.
struct Member {
  std::vector<int> joints;  ///< The body's joint for each of its own.
  bool owns_root = true;    ///< A branch's first joint belongs to its trunk.
  std::optional<int> hand;  ///< A leaf that its goal gives a rotation, with the field that asks for that.
  std::string_view hand_field;
  /// Its tasks, each with the field that asks for it.
  std::vector<std::pair<std::size_t, std::string_view>> tasks;
};

struct Assembly {
  std::vector<ik::Joint> joints;
  std::vector<ik::Mat3> stretches;
  Vec3 origin{0};
  Quat rotation = ik::no_turn;
  std::vector<ik::JointPose> input;
  std::vector<Member> members;
  std::vector<ik::Task> tasks;
  std::shared_ptr<std::vector<ik::JointPose>> stay_pose;  ///< A task points into it.
  ik::Settings settings;
  std::shared_ptr<const ik::Armature> armature;
  std::string script;

  ik::Body body() const { return {joints, origin, rotation, stretches}; }
};

/// An assembly takes these settings, and their script.
void use_tuning(Assembly& assembly, const Tuning& tuning);

/// Adds a limb's joints and makes it a member. Its root is the body's joint `hub` if it is a branch.
/// Otherwise it hangs from the body's fixed root, or is the root if there is none yet.
void add_limb(Assembly& assembly, const Limb& limb, std::optional<int> hub = std::nullopt);

/// Takes away the tasks of the last frame.
void clear_tasks(Assembly& assembly);

/// Once every limb is added, gives a member its tasks. `loop` is the body's joint that its tip must meet, in
/// place of the target.
void add_tasks(Assembly& assembly, std::size_t member, const Goal& goal,
               std::optional<int> loop = std::nullopt);

/// Adds the tasks that are about the whole body, if the solver takes them. They are reported with the first
/// member.
void add_body_tasks(Assembly& assembly, const Goal& goal);

/// One chain by itself.
Assembly assemble_alone(const Limb& limb, const Goal& goal, const Tuning& tuning);

/// Moves the first member's target.
void retarget(Assembly& assembly, const Vec3& target);

struct Solution {
  ik::Outcome outcome;
  std::vector<ik::TaskResult> results;
  std::optional<script::Run> script;
};

/// Solves from `pose`. Where the solver cannot take this body, `robust` stands in, and the settings then say
/// so. Throws base::Error if a number is not finite.
void solve(Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution, base::Stop stop = {},
           ik::History* history = nullptr, ik::Trace* trace = nullptr);

/// The task that gives a member its status: a missed goal, with the one that says most first.
const ik::TaskResult& verdict_of(const Member& member, const Solution& solution);

void report_tasks(const Member& member, const Solution& solution, std::vector<TaskReport>& reports);

/// Writes a chain's rotations and shifts into the body's pose.
void put_pose(const Member& member, const Pose& pose, std::span<ik::JointPose> into);

/// A chain's part of the body's pose. `placed` is that pose in the world.
void take_pose(const Member& member, std::span<const ik::JointPose> pose,
               std::span<const ik::PlacedJoint> placed, Pose& own);

/// The pose in the world. It lasts until this thread next calls this.
std::span<const ik::PlacedJoint> place(const Assembly& assembly, std::span<const ik::JointPose> pose);

/// A cold solve of one chain by itself.
Pose solve_alone(const Limb& limb, const Goal& goal, const Tuning& tuning);

}  // namespace play
