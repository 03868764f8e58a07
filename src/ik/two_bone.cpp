#include "ik/two_bone.hpp"

#include <algorithm>
#include <cmath>

#include "ik/core/triangle.hpp"

namespace ik {

TwoBoneAngles two_bone_angles(double upper, double lower, double x, double y, int bend) {
  const double elbow = (bend < 0 ? -1 : 1) * detail::bend_angle(upper, lower, std::sqrt(x * x + y * y));
  const double tip_angle = std::atan2(lower * std::sin(elbow), upper + lower * std::cos(elbow));
  return {std::atan2(y, x) - tip_angle, elbow};
}

TwoBonePositions two_bone_positions(double upper, double lower, const Vec3& target, const Vec3& pole) {
  constexpr double at_root2 = 1e-30;  // Of the reach squared: a target this near gives no direction.
  const double outer = upper + lower;
  const double inner = std::abs(upper - lower);
  const double distance2 = squared(target);

  if (distance2 >= outer * outer || distance2 <= inner * inner + at_root2 * outer * outer) {
    const Vec3 axis = direction_or(target, direction_or(pole, {1, 0, 0}));
    if (distance2 >= outer * outer) return {axis * upper, axis * outer};
    return {axis * (upper >= lower ? upper : -upper), axis * inner};
  }

  // Nothing is normalized on the way, so one square root and two divisions do it all.
  Vec3 side = glm::cross(glm::cross(target, pole), target);
  if (squared(side) <= detail::on_line * detail::on_line * distance2 * distance2 * squared(pole))
    side = -perpendicular(target);
  const double along = (distance2 + (upper - lower) * outer) / (2 * distance2);
  const double heron = (outer * outer - distance2) * (distance2 - inner * inner);  // (4 x area) squared.
  return {target * along + side * std::sqrt(heron / (4 * distance2 * squared(side))), target};
}

TwoBoneRotations two_bone_rotations(const Vec3& upper, const Vec3& lower, const Vec3& hinge,
                                    const Vec3& target, const Vec3& pole) {
  const double distance = glm::length(target);
  const Vec3 axis = distance > detail::no_length ? target * (1 / distance) : Vec3(1, 0, 0);
  return detail::triangle_rotations(upper, lower, hinge, axis, distance, pole);
}

double soft_distance(double distance, double reach, double soften) {
  const double zone = reach * std::clamp(soften, 0.0, 1.0);
  const double start = reach - zone;
  if (zone <= 0 || distance <= start) return distance;
  return reach - zone * std::exp((start - distance) / zone);
}

}  // namespace ik
