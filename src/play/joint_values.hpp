#pragma once

// A chain's own joints in the pose that is shown.

#include "play/frame.hpp"

namespace play {

/// One a bone, and then one for a hand or a foot that the chain turns.
std::vector<ik::JointPose> shown_joints(const Frame& frame, std::size_t chain);

/// If every joint that can move is a hinge or a slide: their degrees or metres, from the root on.
std::optional<std::vector<double>> joint_values(const Frame& frame, std::size_t chain);

}  // namespace play
