#include "ik/limits.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace ik {
namespace {

constexpr double angle_slack = 1e-9;  // Radians.
constexpr double touching = 1e-6;     // Radians.

}  // namespace

bool spins_freely(const Hinge& hinge) { return hinge.max - hinge.min >= 2 * pi - angle_slack; }

Vec3 unit_axis(const Hinge& hinge) { return direction_or(hinge.axis, {0, 0, 1}); }

double hinge_angle(const Hinge& hinge, const Quat& rotation) {
  const double sine = glm::dot(unit_axis(hinge), Vec3(rotation.x, rotation.y, rotation.z));
  const double angle = 2 * std::atan2(sine, rotation.w);
  const double middle = (hinge.min + hinge.max) / 2;
  return angle - 2 * pi * std::round((angle - middle) / (2 * pi));
}

Quat constrain(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  if (const auto* hinge = std::get_if<Hinge>(&limit)) {
    const double angle = std::max(hinge->min, std::min(hinge_angle(*hinge, rotation), hinge->max));
    return turn_about(unit_axis(*hinge), angle);
  }
  if (const auto* cone = std::get_if<Cone>(&limit)) {
    const Vec3 turned = rotation * bone;
    const double excess = angle_between(bone, turned) - cone->angle;
    if (excess > 0) return turn_about(turn_axis(bone, turned), -excess) * rotation;
  }
  return rotation;
}

bool allows(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  const Quat correction = constrain(limit, bone, rotation) * glm::conjugate(rotation);
  return glm::length(Vec3(correction.x, correction.y, correction.z)) <= angle_slack;
}

bool binds(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  if (const auto* hinge = std::get_if<Hinge>(&limit)) {
    const double angle = hinge_angle(*hinge, rotation);
    return !spins_freely(*hinge) && (angle <= hinge->min + touching || angle >= hinge->max - touching);
  }
  const auto* cone = std::get_if<Cone>(&limit);
  return cone && cone->angle < pi && angle_between(bone, rotation * bone) >= cone->angle - touching;
}

}  // namespace ik
