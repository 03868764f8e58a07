#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace ik {

using Vec3 = glm::dvec3;
using Quat = glm::dquat;

inline constexpr double pi = std::numbers::pi;
inline constexpr Quat no_turn{1, 0, 0, 0};

constexpr double radians(double in_degrees) { return in_degrees * pi / 180; }
constexpr double degrees(double in_radians) { return in_radians * 180 / pi; }

/// The unit vector along `v`, or `fallback` where `v` has no direction.
Vec3 direction_or(const Vec3& v, const Vec3& fallback);

/// A unit vector square to `v`; in the XY plane when `v` is, so that flat chains stay flat.
Vec3 perpendicular(const Vec3& v);

/// Radians, 0 to pi; 0 if either vector is zero.
double angle_between(const Vec3& a, const Vec3& b);

/// The shortest turn from one direction to another, exact for tiny turns and half turns.
Quat turn_between(const Vec3& from, const Vec3& to);

/// A right-handed turn by `angle` radians about the unit vector `axis`.
Quat turn_about(const Vec3& axis, double angle);

}  // namespace ik
