#include "ik/joints/types.hpp"

// A ball joint with no limit: three degrees of freedom, about the parent's X, Y and Z.

namespace ik::joints {

Mobility mobility(const Free&) { return {Mobility::Kind::ball}; }

JointPose project(const Free&, const JointContext& joint, const JointPose& pose) {
  return {pose.rotation, joint.input.shift};
}

bool at_limit(const Free&, const JointContext&, const JointPose&) { return false; }

JointPose blend(const Free&, const JointContext&, const JointPose& from, const JointPose& to, double weight) {
  return {shortest_arc(from.rotation, to.rotation, weight), from.shift + weight * (to.shift - from.shift)};
}

LocalDofs dofs(const Free&, const JointContext&, const JointPose&) {
  return {{{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}}, 3};
}

JointPose sample(const Free&, const JointContext& joint, const Vec3& random) {
  return {turn_by(random * pi), joint.input.shift};
}

}  // namespace ik::joints
