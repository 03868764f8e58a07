#pragma once

// A move in joint space: IK is solved at the target's keys alone, and each joint goes evenly between them.

#include "play/frame.hpp"

namespace play {

/// Gives `pose`, which is where the solver would start, its place along the move. The lead's goals become
/// those that it meets, but for any miss at the keys.
void move_in_joint_space(GroupFrame& group, Frame& frame, base::Stop stop, std::vector<ik::JointPose>& pose);

}  // namespace play
