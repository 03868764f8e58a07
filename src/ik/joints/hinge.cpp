#include <algorithm>
#include <cmath>

#include "ik/joints/types.hpp"

// One degree of freedom. The turn about the unit axis a that is nearest to the quaternion (w, v) has the
// angle 2 atan2(a . v, w); the nearest legal turn has that angle, clamped.

namespace ik {

bool spins_freely(const Hinge& hinge) {
  return std::abs(hinge.max - hinge.min - 2 * pi) <= detail::negligible;
}

Vec3 unit_axis(const Hinge& hinge) { return direction_or(hinge.axis, {0, 0, 1}); }

double hinge_angle(const Hinge& hinge, const Quat& rotation) {
  const double sine = glm::dot(unit_axis(hinge), Vec3(rotation.x, rotation.y, rotation.z));
  return joints::on_lap_of(hinge.min, hinge.max, 2 * std::atan2(sine, rotation.w));
}

double hinge_value(const Hinge& hinge, const JointPose& pose) noexcept {
  const double nearest = hinge_angle(hinge, pose.rotation);
  if (!joints::winds(hinge)) return nearest;
  if (pose.angle) return joints::on_lap_of(*pose.angle, *pose.angle, nearest);
  // A quaternion's sign tells two turns apart.
  const double own =
      2 * std::atan2(glm::dot(unit_axis(hinge), Vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z)),
                     pose.rotation.w);
  return own >= hinge.min - detail::negligible && own <= hinge.max + detail::negligible ? own : nearest;
}

namespace joints {
namespace {

JointPose at_angle(const Hinge& type, const JointContext& joint, double angle, const Vec3& shift) {
  const Quat turn = turn_about(unit_axis(type), angle);
  return {type.over_input ? turn * off_axis(type, joint.input.rotation) : turn, shift,
          winds(type) ? std::optional(angle) : std::nullopt};
}

}  // namespace

Quat off_axis(const Hinge& hinge, const Quat& rotation) {
  return turn_about(unit_axis(hinge), -hinge_angle(hinge, rotation)) * rotation;
}

Mobility mobility(const Hinge& type) { return {Mobility::Kind::one_axis, unit_axis(type)}; }

JointPose project(const Hinge& type, const JointContext& joint, const JointPose& pose) {
  return at_angle(type, joint, std::max(type.min, std::min(hinge_value(type, pose), type.max)),
                  joint.input.shift);
}

bool at_limit(const Hinge& type, const JointContext&, const JointPose& pose) {
  const double angle = hinge_value(type, pose);
  return !spins_freely(type) &&
         (angle <= type.min + detail::invisible || angle >= type.max - detail::invisible);
}

JointPose blend(const Hinge& type, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  if (spins_freely(type)) return blend(Free{}, joint, from, to, weight);
  return at_angle(type, joint, std::lerp(hinge_value(type, from), hinge_value(type, to), weight),
                  glm::mix(from.shift, to.shift, weight));
}

LocalDofs dofs(const Hinge& type, const JointContext&, const JointPose& pose) {
  if (spins_freely(type)) return {{{{unit_axis(type)}}}, 1};
  const double angle = hinge_value(type, pose);
  return {{{{unit_axis(type), type.min - angle, type.max - angle}}}, 1};
}

JointPose sample(const Hinge& type, const JointContext& joint, const Vec3& random) {
  return at_angle(type, joint, std::lerp(type.min, type.max, (random.z + 1) / 2), joint.input.shift);
}

}  // namespace joints
}  // namespace ik
