#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "ik/math.hpp"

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
  if (distance >= outer * (1 - 1e-14)) return {0, 1};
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
  const Vec3 third = squared(square) > 1e-14 * squared(side) ? glm::normalize(square) : turn_axis(axis, axis);
  return {axis, glm::cross(third, axis), third};
}

}  // namespace ik::detail
