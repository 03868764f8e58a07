#pragma once

#include <vector>

#include "ik/limits.hpp"

namespace ik {

/// Bone i runs from joint i to joint i+1.
struct Chain {
  std::vector<Vec3> rest;     ///< Joint positions at rest, root first; at least two.
  std::vector<Limit> limits;  ///< Empty, or one a bone.
};

/// joints[i+1] = joints[i] + rotations[0] * ... * rotations[i] * (rest[i+1] - rest[i])
struct Pose {
  std::vector<Vec3> joints;
  std::vector<Quat> rotations;  ///< One a bone; the identity at rest.
};

/// The distances from the root that the tip can have, limits aside.
struct Reach {
  double inner = 0;
  double outer = 0;
};

Pose rest_pose(const Chain& chain);

/// Places joints 1 onward from `pose.joints[0]` and the rotations.
void forward_kinematics(const Chain& chain, Pose& pose);

Reach reach(const Chain& chain);

/// From `input` (weight 0) to `solved` (1), on rotations: by the shortest arc, or within the limit where
/// that arc would break one. Legal whenever both poses are.
Pose blend(const Chain& chain, const Pose& input, const Pose& solved, double weight);

}  // namespace ik
