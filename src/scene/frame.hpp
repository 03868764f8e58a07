#pragma once

#include "ik/skeleton.hpp"
#include "ik/trace.hpp"
#include "scene/world.hpp"

namespace scene {

/// One chain on one frame. Poses are in the limb's space; all else is in the world.
struct ChainFrame {
  ik::Limb limb;  ///< The bones, their limits, the input pose, and what carries them.
  ik::Goal goal;
  ik::Pose start;   ///< What the solver began from.
  ik::Pose solved;  ///< What the next warm start begins from.
  ik::Pose shown;   ///< Blended by `weight`.
  ik::Result result;
  double weight = 1;
  ik::Trace trace;  ///< Only on request.
  std::vector<Vec3> trail;
  std::vector<std::vector<Vec3>> ghosts;  ///< Oldest first, as is the trail.
};

struct BodyFrame {
  Gait before;  ///< What this frame began from.
  Gait gait;
  Vec3 goal{0};
  ik::Mat4 to_world{1};
  double drop = 0;  ///< How far the pelvis is lowered.
};

struct Frame {
  std::shared_ptr<const World> world;  ///< What was played.
  int index = -1;                      ///< -1 before the first solve.
  double time = 0;
  std::vector<ChainFrame> chains;
  std::vector<BodyFrame> bodies;
  std::vector<ik::Transform> locals;  ///< Of the rig's nodes, with IK.
  std::vector<ik::Mat4> matrices;     ///< The same, in the world.
};

std::vector<Vec3> in_world(const ik::Limb& limb, std::vector<Vec3> points);
inline std::vector<Vec3> shown_joints(const ChainFrame& chain) {
  return in_world(chain.limb, chain.shown.joints);
}

/// Bone `bone`'s whole turn from rest: the product of the rotations up to and including its own.
Quat whole_turn(const ik::Pose& pose, std::size_t bone);

/// The pole where the chain bends toward it: mirrored through the root if the bend is flipped.
std::optional<Vec3> effective_pole(const ChainFrame& chain);

/// In world metres.
ik::Reach reach_of(const ChainFrame& chain);

/// The target is where no pose could put the tip, limits aside.
inline bool out_of_reach(const ik::Result& result) {
  return result.status == ik::Status::too_far || result.status == ik::Status::too_close;
}

}  // namespace scene
