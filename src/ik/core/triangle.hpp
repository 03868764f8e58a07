#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "ik/core/constants.hpp"
#include "ik/two_bone.hpp"

// The geometry that the two-bone functions and the two-bone solver share.

namespace ik::detail {

/// Half of the elbow's angle from straight, as a sine and a cosine with a common factor.
struct HalfBend {
  double sine = 0;
  double cosine = 1;
};

/// The law of cosines in its half-angle form, which is exact when straight and when folded.
inline HalfBend half_bend(double upper, double lower, double distance) {
  const double outer = upper + lower;
  const double inner = std::abs(upper - lower);
  if (distance >= outer * (1 - rounding / 100)) return {0, 1};
  if (distance <= inner) return {1, 0};
  return {std::sqrt((outer - distance) * (outer + distance)),
          std::sqrt((distance - inner) * (distance + inner))};
}

/// Radians from straight, 0 to pi.
inline double bend_angle(double upper, double lower, double distance) {
  const HalfBend half = half_bend(upper, lower, distance);
  return 2 * std::atan2(half.sine, half.cosine);
}

/// The turn about `hinge` that leaves the elbow bent right-handedly by `wanted`.
inline Quat elbow_turn(const Vec3& upper, const Vec3& lower, const Vec3& hinge, const HalfBend& wanted) {
  // The bend that is there already: tan(angle / 2) = sin / (1 + cos) = (1 - cos) / sin.
  const double sine = glm::dot(hinge, glm::cross(upper, lower));
  const double cosine = glm::dot(upper, lower);
  const double larger = std::sqrt(squared(upper) * squared(lower)) + std::abs(cosine);
  const HalfBend present = cosine >= 0 ? HalfBend{sine, larger} : HalfBend{larger, sine};

  return glm::normalize(Quat(wanted.cosine * present.cosine + wanted.sine * present.sine,
                             hinge * (wanted.sine * present.cosine - wanted.cosine * present.sine)));
}

/// The axes of a limb: along the unit vector `axis`, toward `side`, and square to both.
inline glm::dmat3 limb_axes(const Vec3& axis, const Vec3& side) {
  const Vec3 square = glm::cross(axis, side);
  const bool is_unit = std::abs(squared(square) - 1) < rounding / 100;
  const Vec3 third = is_unit                                               ? square
                     : squared(square) > on_line * on_line * squared(side) ? glm::normalize(square)
                                                                           : turn_axis(axis, axis);
  return {axis, glm::cross(third, axis), third};
}

/// `two_bone_rotations`, for a target at `distance` along the unit vector `axis`.
inline TwoBoneRotations triangle_rotations(const Vec3& upper, const Vec3& lower, const Vec3& hinge,
                                           const Vec3& axis, double distance, const Vec3& pole) {
  const double upper_length = glm::length(upper);
  const double lower_length = glm::length(lower);
  const HalfBend half = half_bend(upper_length, lower_length, distance);
  const glm::dmat3 to = limb_axes(axis, pole);

  // Where the upper bone points, along the axis and toward the pole. The two turns are found side by side,
  // since waiting for one to find the other takes half as long again.
  const double along = (upper_length + lower_length) * half.cosine * half.cosine +
                       (upper_length - lower_length) * half.sine * half.sine;
  const double aside = 2 * lower_length * half.sine * half.cosine;
  const double size2 = along * along + aside * aside;
  const Vec3 elbow =
      size2 > no_length * no_length ? (to[0] * along + to[1] * aside) * (1 / std::sqrt(size2)) : to[1];

  const Vec3 bone = upper_length > no_length ? upper * (1 / upper_length) : perpendicular(hinge);
  const glm::dmat3 rest(bone, glm::cross(hinge, bone), hinge);
  const glm::dmat3 posed(elbow, glm::cross(elbow, to[2]), -to[2]);
  return {glm::quat_cast(posed * glm::transpose(rest)), elbow_turn(upper, lower, hinge, half)};
}

}  // namespace ik::detail
