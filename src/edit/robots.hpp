#pragma once

// Posing a robot.

#include "edit/session.hpp"

namespace edit {

/// Forward kinematics: the chain takes these values, and unless its IK is off its goals go to its tip.
void set_joint_values(scene::Chain& chain, const play::ChainFrame& state, std::vector<double> values);

/// The orientation that the tip has in that pose.
scene::Orientation orientation_in(const scene::Chain& chain, const play::Limb& limb, const play::Pose& pose);

/// The chain goes on from that one of its solutions.
void take_solution(Session& session, std::size_t chain, std::size_t solution);

/// The solution after the one that the chain is in.
std::size_t next_solution(const play::ChainFrame& state);

}  // namespace edit
