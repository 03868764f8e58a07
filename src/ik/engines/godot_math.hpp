#pragma once

// Vectors and rotations in floats, rounded as Godot rounds them. Its solvers drop small moves and small
// turns, so the last bit can decide a step: in doubles, its CCD is tenths of a millimetre away after one
// frame.

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace ik::detail::godot {

using glm::mat3, glm::quat, glm::vec3;

inline constexpr float epsilon = 1e-5F;
inline constexpr double double_epsilon = 1e-5;  ///< Not quite the same number as `epsilon`.
inline constexpr quat identity{1, 0, 0, 0};

inline bool is_tiny(float value) { return std::abs(value) < epsilon; }
inline bool is_tiny(const vec3& v) { return is_tiny(v.x) && is_tiny(v.y) && is_tiny(v.z); }
inline float length2(const vec3& v) { return glm::dot(v, v); }
inline vec3 normalized(const vec3& v) { return length2(v) == 0 ? v : v / glm::length(v); }

inline float dot(const quat& a, const quat& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
inline quat normalized(const quat& q) { return q * (1 / std::sqrt(dot(q, q))); }
inline vec3 undo(const quat& turn, const vec3& v) { return glm::conjugate(turn) * v; }

inline float safe_acos(float cosine) {
  return static_cast<float>(std::acos(std::clamp<double>(cosine, -1, 1)));
}

inline float angle(const vec3& a, const vec3& b) {
  return static_cast<float>(std::atan2(double{glm::length(glm::cross(a, b))}, double{glm::dot(a, b)}));
}

inline quat about(const vec3& axis, float radians) {
  return {std::cos(radians / 2), axis * (std::sin(radians / 2) / glm::length(axis))};
}

inline vec3 any_perpendicular(const vec3& v) {
  const vec3 size = glm::abs(v);
  return normalized(glm::cross(v, size.x <= size.y && size.x <= size.z ? vec3(1, 0, 0) : vec3(0, 1, 0)));
}

/// The shortest turn, or none at all below about 0.04°.
inline quat arc(const vec3& from, const vec3& to) {
  constexpr float in_line = 0.99999975F;
  const vec3 a = normalized(from);
  const vec3 b = normalized(to);
  const float cosine = glm::dot(a, b);
  if (cosine > in_line) return identity;
  if (cosine < -in_line) return normalized(quat(0, any_perpendicular(a)));
  const float twice_w = std::sqrt((1 + cosine) * 2);
  return normalized(quat(twice_w / 2, glm::cross(a, b) * (1 / twice_w)));
}

/// `turn` without its twist about `bone`.
inline quat swing(const quat& turn, const vec3& bone) {
  const vec3 axis = normalized(bone);
  const quat twist(turn.w, axis * glm::dot(vec3(turn.x, turn.y, turn.z), axis));
  const float size2 = dot(twist, twist);
  if (is_tiny(size2)) return turn;
  return normalized(turn * glm::conjugate(std::abs(size2 - 1) < 0.001F ? twist : normalized(twist)));
}

/// `v` without its part along `normal`.
inline vec3 flattened(const vec3& v, const vec3& normal) {
  const vec3 way = normalized(v);
  const vec3 axis = normalized(normal);
  return (way - axis * glm::dot(way, axis)) * glm::length(v);
}

/// From one rotation toward another, by at most `cap` radians.
inline quat step_toward(const quat& from, const quat& to, double cap) {
  const float cosine = dot(from, to);
  const double whole = safe_acos(cosine * cosine * 2 - 1);
  if (whole <= cap || whole < epsilon) return to;
  const auto share = static_cast<float>(cap / whole);
  const quat near = cosine < 0 ? -to : to;
  if (1 - std::abs(cosine) <= epsilon) return from * (1 - share) + near * share;
  const float half = safe_acos(std::abs(cosine));
  return from * static_cast<float>(std::sin((1.0 - share) * half) / std::sin(half)) +
         near * (std::sin(share * half) / std::sin(half));
}

/// A bone's axes from its rotation and scale.
inline mat3 axes_of(const quat& q, const vec3& scale) {
  const vec3 twice = vec3(q.x, q.y, q.z) * (2 / dot(q, q));
  const vec3 w = q.w * twice;
  const vec3 x = q.x * twice;
  const vec3 y = q.y * twice;
  const float zz = q.z * twice.z;
  return {vec3(1 - (y.y + zz), x.y + w.z, x.z - w.y) * scale.x,
          vec3(x.y - w.z, 1 - (x.x + zz), y.z + w.x) * scale.y,
          vec3(x.z + w.y, y.z - w.x, 1 - (x.x + y.y)) * scale.z};
}

/// The rotation in some axes, by Gram-Schmidt.
inline quat rotation_of(const mat3& axes) {
  const vec3 x = normalized(axes[0]);
  const vec3 y = normalized(axes[1] - x * glm::dot(x, axes[1]));
  const vec3 z = normalized(axes[2] - x * glm::dot(x, axes[2]) - y * glm::dot(y, axes[2]));
  const mat3 m = mat3(x, y, z) * (glm::dot(glm::cross(x, y), z) < 0 ? -1.0F : 1.0F);
  const float trace = m[0][0] + m[1][1] + m[2][2];
  if (trace <= 0) return glm::quat_cast(m);
  const float twice_w = std::sqrt(trace + 1);
  return {twice_w / 2, vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]) * (0.5F / twice_w)};
}

}  // namespace ik::detail::godot
