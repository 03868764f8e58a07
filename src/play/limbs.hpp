#pragma once

// From a chain's description to its bones, its input pose and its weight.

#include "play/chain_frame.hpp"

namespace play {

ik::JointType type_of(const std::optional<Limit>& limit);

/// One a bone, as far as the solver takes them.
std::vector<ik::JointType> types_of(const Tuning& tuning, std::size_t bones);

Quat to_rotation(const Turn& turn);
Turn to_turn(const Quat& rotation);

/// The input pose's angles at `time`: straight between keys, held beyond them, and 0 with none.
std::vector<Turn> input_angles(const Chain& chain, double time);

/// The input pose of each joint that the chain's `values` set. A robot with none is as near to 0 as it can
/// be.
std::vector<std::pair<std::size_t, ik::JointPose>> valued_input(const Chain& chain);

/// A chain given by its joints, in its input pose at `time`.
Limb plain_limb(const Chain& chain, double time);

/// Moves a plain limb, with its input pose, to where a rigid transform takes it from rest.
void carry(Limb& limb, const ik::Mat4& to_world);

/// Puts the joints where the rotations and shifts take them.
void place_joints(const Limb& limb, Pose& pose);

/// From one pose (weight 0) to another (1), within the limits.
Pose blend_poses(const Limb& limb, const Pose& from, const Pose& to, double weight);

/// The blend weight at `time`, eased around the spans in which IK is off.
double weight_at(const Chain& chain, double time);

/// 0 to 1 with a level start and end.
double smooth(double share);

/// What replaces a warm start's history so that it begins from this pose.
Start start_from(const Chain& chain, const Limb& limb, const Pose& pose, double time);

}  // namespace play
