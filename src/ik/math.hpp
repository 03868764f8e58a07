#pragma once

#include <glm/ext/quaternion_common.hpp>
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

inline double squared(const Vec3& v) { return glm::dot(v, v); }

/// What is left of `v` without its part along the unit vector `axis`.
inline Vec3 across(const Vec3& v, const Vec3& axis) { return v - axis * glm::dot(v, axis); }

/// The point of the bone from `start` along `bone` that is nearest to `point`.
Vec3 nearest_on_bone(const Vec3& start, const Vec3& bone, const Vec3& point);

/// The unit vector along `v`, or `fallback` where `v` has no direction.
Vec3 direction_or(const Vec3& v, const Vec3& fallback);

/// A unit vector square to `v`; in the XY plane when `v` is, so that flat chains stay flat.
Vec3 perpendicular(const Vec3& v);

/// Radians, 0 to pi; 0 if either vector is zero.
double angle_between(const Vec3& a, const Vec3& b);

/// The shortest turn from one direction to another, exact for tiny turns and half turns.
Quat turn_between(const Vec3& from, const Vec3& to);

/// The unit axis of the shortest turn between two directions; Z where they are in line in the XY plane.
Vec3 turn_axis(const Vec3& from, const Vec3& to);

/// Radians, -pi to pi, from one vector to another as seen down the unit vector `axis`.
double angle_around(const Vec3& axis, const Vec3& from, const Vec3& to);

/// The turn by `angle_around`, found without trigonometry, so that a half turn is exact.
Quat turn_around(const Vec3& axis, const Vec3& from, const Vec3& to);

/// A right-handed turn by `angle` radians about the unit vector `axis`.
Quat turn_about(const Vec3& axis, double angle);

/// A turn as a vector, its axis times its angle (0 to pi), and back.
Vec3 turn_vector(const Quat& turn);
Quat turn_by(const Vec3& vector);

}  // namespace ik
