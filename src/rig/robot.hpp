#pragma once

// A robot's joint values, in radians or in the file's unit of length.

#include "rig/rig.hpp"

namespace rig {

/// The least and the greatest value; both 0 for a fixed joint.
std::pair<double, double> range_of(const ik::JointType& type);

/// The value nearest to 0 that the node's joint can have.
double home_value(const Rig& rig, int node);

ik::Transform local_at(const Rig& rig, int node, double value);
double value_in(const Rig& rig, int node, const ik::Transform& local);

/// Every node's local transform at its home value.
std::vector<ik::Transform> home_locals(const Rig& rig);

/// Moves every joint that is geared to the joint of `node`, whichever of them is the leader in the file.
void move_geared(const Rig& rig, int node, std::span<ik::Transform> locals);

/// How the joint of `node` follows that of `other`, if they are geared to each other. `joint` is left as -1.
std::optional<ik::Mimic> gearing(const Rig& rig, int node, int other);

/// The link that is most likely to be meant as the tip of the robot's arm.
int likely_tip(const Rig& rig);

}  // namespace rig
