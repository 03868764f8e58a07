#include <algorithm>
#include <cmath>

#include "ik/joints/types.hpp"

// One degree of freedom. The turn about the unit axis a that is nearest to the quaternion (w, v) has the
// angle 2 atan2(a . v, w); the nearest legal turn has that angle, clamped.

namespace ik {

bool spins_freely(const Hinge& hinge) { return joints::is_whole_turn(hinge.min, hinge.max); }

Vec3 unit_axis(const Hinge& hinge) { return direction_or(hinge.axis, {0, 0, 1}); }

double hinge_angle(const Hinge& hinge, const Quat& rotation) {
  const double sine = glm::dot(unit_axis(hinge), Vec3(rotation.x, rotation.y, rotation.z));
  return joints::on_lap_of(hinge.min, hinge.max, 2 * std::atan2(sine, rotation.w));
}

namespace joints {

Mobility mobility(const Hinge& type) { return {Mobility::Kind::one_axis, unit_axis(type)}; }

JointPose project(const Hinge& type, const JointContext& joint, const JointPose& pose) {
  const double angle = std::max(type.min, std::min(hinge_angle(type, pose.rotation), type.max));
  return {turn_about(unit_axis(type), angle), joint.input.shift};
}

bool at_limit(const Hinge& type, const JointContext&, const JointPose& pose) {
  const double angle = hinge_angle(type, pose.rotation);
  return !spins_freely(type) &&
         (angle <= type.min + detail::invisible || angle >= type.max - detail::invisible);
}

JointPose blend(const Hinge& type, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  JointPose pose = blend(Free{}, joint, from, to, weight);
  if (spins_freely(type)) return pose;
  const double angle = std::lerp(hinge_angle(type, from.rotation), hinge_angle(type, to.rotation), weight);
  pose.rotation = turn_about(unit_axis(type), angle);
  return pose;
}

LocalDofs dofs(const Hinge& type, const JointContext&, const JointPose& pose) {
  if (spins_freely(type)) return {{{{unit_axis(type)}}}, 1};
  const double angle = hinge_angle(type, pose.rotation);
  return {{{{unit_axis(type), type.min - angle, type.max - angle}}}, 1};
}

JointPose sample(const Hinge& type, const JointContext& joint, const Vec3& random) {
  return {turn_about(unit_axis(type), std::lerp(type.min, type.max, (random.z + 1) / 2)), joint.input.shift};
}

}  // namespace joints
}  // namespace ik
