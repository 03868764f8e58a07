#pragma once

// A chain's own joints in the pose that is shown.

#include "play/frame.hpp"

namespace play {

/// One a bone, and then one for a hand or a foot that the chain turns.
std::vector<ik::JointPose> shown_joints(const Frame& frame, std::size_t chain);

/// If every joint that can move is a hinge or a slide: their degrees or metres, from the root on.
std::optional<std::vector<double>> joint_values(const Frame& frame, std::size_t chain);

/// The same for a member, in any pose of its body.
std::optional<std::vector<double>> values_in(const Assembly& assembly, std::size_t index,
                                             std::span<const ik::JointPose> poses);

/// What one of those values is of.
struct JointInfo {
  std::size_t joint = 0;
  std::string name;  ///< A URDF's own, or else "q1" and so on.
  bool slides = false;
  double min = 0;
  double max = 0;
  bool follows = false;         ///< It mimics another joint.
  std::optional<double> speed;  ///< The most a second that it is rated for.
};
std::vector<JointInfo> valued_joints(const Frame& frame, std::size_t chain);

std::string value_text(const JointInfo& joint, double value);

}  // namespace play
