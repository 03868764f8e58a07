#pragma once

#include <set>

#include "ik/cut.hpp"
#include "play/assembly.hpp"
#include "play/keyed_world.hpp"

namespace play {

struct CompiledWorld;
struct Footwork;
struct Strides;

/// Indices of chains, in the world's order, but for the lead, which comes first.
using Group = std::vector<std::size_t>;

/// Chains that are solved as one body. The body is made once, and each frame gives it an input and tasks.
struct GroupFrame {
  Group chains;
  Tuning tuning;  ///< The lead's, as far as it suits the group.
  Assembly assembly;
  std::optional<ik::Cut> cut;  ///< On a rig.

  std::vector<ik::JointPose> solved;
  std::vector<ik::JointPose> shown;
  ik::History history;
  /// Of a move in joint space: the poses at the key that it has left, and at the next.
  std::array<std::vector<ik::JointPose>, 2> move_ends;
  std::size_t move_key = 0;
  bool has_reported = false;  ///< Its chains' results say which fields are ignored.
  bool is_blending = false;   ///< The pose shown is not yet wholly the input.
};

struct BodyFrame {
  Gait before;  ///< What this frame began from.
  Gait gait;
  Vec3 goal{0};
  ik::Mat4 to_world{1};
  double drop = 0;  ///< How far the pelvis is lowered.
};

struct Frame {
  KeyedWorld world;        ///< What was played.
  int index = -1;          ///< -1 before the first solve.
  double time = 0;         ///< On the timeline.
  double motion_time = 0;  ///< Of targets, input poses, clips and walks. Tracks can hold it still.
  double motion_step = 0;  ///< By which that last moved on.
  std::vector<ChainFrame> chains;
  std::vector<BodyFrame> bodies;
  std::vector<ik::Transform> locals;  ///< Of the rig's nodes, with IK.
  std::vector<ik::Mat4> matrices;     ///< The same, in the world.
  std::set<int> turned_nodes;         ///< Those that IK has turned, beside the chains' own bones.
  std::set<int> moved_nodes;
  std::vector<ik::JointPose>
      torso_pull;                ///< From the clip: the pelvis's slides, and then the torso's joints.
  bool torso_held_back = false;  ///< By `max_speed`.
  std::vector<Placement> props;
  std::shared_ptr<const CompiledWorld> compiled;
  std::shared_ptr<const Strides> strides;    ///< Of a rig on the ground. They are found once.
  std::shared_ptr<const Footwork> footwork;  ///< For the present lap.
  Vec3 travel{0};                            ///< How far the rig has been carried, over the ground and up it.
  std::vector<GroupFrame> groups;            ///< In the order that they are solved.
  std::vector<bool> grouped_as_on;           ///< Whether each chain's IK was on when those were formed.
  std::shared_ptr<const Frame>
      before_hold;  ///< While the motion holds still, each frame begins from this one.
};

}  // namespace play
