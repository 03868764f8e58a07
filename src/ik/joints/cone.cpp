#include "ik/joints/types.hpp"

// Three degrees of freedom: toward the rim, along the rim, and roll. Only the first has an end. The nearest
// legal rotation swings the bone straight back to the rim, and leaves its roll alone.

namespace ik::joints {
namespace {

bool arc_stays_inside(const Cone& cone, const Vec3& bone, const Quat& from, const Quat& to) {
  constexpr int samples = 16;
  for (int i = 1; i < samples; ++i) {
    const Quat rotation = shortest_arc(from, to, static_cast<double>(i) / samples);
    if (angle_between(bone, rotation * bone) > cone.angle + detail::negligible) return false;
  }
  return true;
}

/// The swings that a cone allows form a disc of turn vectors, so the line between two of them is legal.
Quat through_cone(const Vec3& bone, const Quat& from, const Quat& to, double weight) {
  const Quat from_swing = turn_between(bone, from * bone);
  const Quat to_swing = turn_between(bone, to * bone);
  const Quat swing = turn_by(glm::mix(turn_vector(from_swing), turn_vector(to_swing), weight));
  return swing * shortest_arc(glm::conjugate(from_swing) * from, glm::conjugate(to_swing) * to, weight);
}

}  // namespace

Mobility mobility(const Cone&) { return {Mobility::Kind::ball}; }

JointPose project(const Cone& type, const JointContext& joint, const JointPose& pose) {
  const Vec3 turned = pose.rotation * joint.bone;
  const double excess = angle_between(joint.bone, turned) - type.angle;
  if (excess <= 0) return {pose.rotation, joint.input.shift};
  return {turn_about(turn_axis(joint.bone, turned), -excess) * pose.rotation, joint.input.shift};
}

bool at_limit(const Cone& type, const JointContext& joint, const JointPose& pose) {
  return type.angle < pi &&
         angle_between(joint.bone, pose.rotation * joint.bone) >= type.angle - detail::invisible;
}

JointPose blend(const Cone& type, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  JointPose pose = blend(Free{}, joint, from, to, weight);
  pose.rotation = arc_stays_inside(type, joint.bone, from.rotation, to.rotation)
                      ? project(type, joint, pose).rotation
                      : through_cone(joint.bone, from.rotation, to.rotation, weight);
  return pose;
}

LocalDofs dofs(const Cone& type, const JointContext& joint, const JointPose& pose) {
  const Vec3 center = direction_or(joint.bone, Vec3(0));
  if (type.angle >= pi || squared(center) == 0) return dofs(Free{}, joint, pose);
  const Vec3 bone = pose.rotation * center;
  const Vec3 outward = turn_axis(center, bone);
  const double angle = angle_between(center, bone);
  return {{{{outward, -type.angle - angle, type.angle - angle},
            {glm::cross(outward, bone), -type.angle, type.angle},
            {bone}}},
          3};
}

JointPose sample(const Cone& type, const JointContext& joint, const Vec3& random) {
  return project(type, joint, {turn_by(random * type.angle)});
}

}  // namespace ik::joints
