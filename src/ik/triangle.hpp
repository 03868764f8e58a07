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

/// The turn about `hinge` that leaves the tip `distance` from the shoulder, bent right-handedly.
inline Quat elbow_turn(const Vec3& upper, const Vec3& lower, const Vec3& hinge, double distance) {
  const HalfBend half = half_bend(glm::length(upper), glm::length(lower), distance);
  return glm::normalize(Quat(half.cosine, hinge * half.sine)) * turn_around(hinge, lower, upper);
}

/// The turn that lays a limb along the unit vector `axis` with its elbow toward `side`. The limb is `upper`
/// then `lower`, bent right-handedly about `normal`.
inline Quat shoulder_turn(const Vec3& upper, const Vec3& lower, const Vec3& normal, const Vec3& axis,
                          const Vec3& side) {
  const Vec3 tip = upper + lower;
  const bool closed = squared(tip) <= 1e-24 * squared(upper);
  const Quat swing = turn_between(closed ? glm::cross(normal, upper) : tip, axis);
  return turn_around(axis, swing * normal, glm::cross(side, axis)) * swing;
}

/// Whether `point` is far enough from the line along the unit vector `axis` to have a side.
inline bool has_side(const Vec3& point, const Vec3& axis) {
  return squared(across(point, axis)) > 1e-14 * squared(point);
}

}  // namespace ik::detail
