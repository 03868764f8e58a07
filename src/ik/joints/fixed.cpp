#include "ik/joints/types.hpp"

// No degree of freedom: the input pose is the only legal one.

namespace ik::joints {

Mobility mobility(const Fixed&) { return {Mobility::Kind::none}; }

JointPose project(const Fixed&, const JointContext& joint, const JointPose&) { return joint.input; }

bool at_limit(const Fixed&, const JointContext&, const JointPose&) { return false; }

JointPose blend(const Fixed&, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  return blend(Free{}, joint, from, to, weight);
}

LocalDofs dofs(const Fixed&, const JointContext&, const JointPose&) { return {}; }

JointPose sample(const Fixed&, const JointContext& joint, const Vec3&) { return joint.input; }

}  // namespace ik::joints
