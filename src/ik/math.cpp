#include "ik/math.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "ik/core/constants.hpp"

namespace ik {
namespace {

using detail::no_length;
using detail::rounding;

/// +Z for a vector in the XY plane.
Vec3 default_axis(const Vec3& unit) { return glm::cross(unit, perpendicular(unit)); }

}  // namespace

Vec3 nearest_on_bone(const Vec3& start, const Vec3& bone, const Vec3& point) {
  if (squared(bone) == 0) return start;
  return start + bone * std::clamp(glm::dot(point - start, bone) / squared(bone), 0.0, 1.0);
}

Vec3 direction_or(const Vec3& v, const Vec3& fallback) {
  const double length = glm::length(v);
  return length > no_length ? v / length : fallback;
}

Vec3 perpendicular(const Vec3& v) { return direction_or({-v.y, v.x, 0}, {1, 0, 0}); }

double angle_between(const Vec3& a, const Vec3& b) {
  const double sine = glm::length(glm::cross(a, b));
  const double cosine = glm::dot(a, b);
  return sine == 0 && cosine == 0 ? 0 : std::atan2(sine, cosine);
}

Quat turn_between(const Vec3& from, const Vec3& to) {
  const double from_length = glm::length(from);
  const double to_length = glm::length(to);
  if (from_length <= no_length || to_length <= no_length) return no_turn;

  // The usual (1 + a.b, a x b), written in a + b, which keeps its digits near a half turn.
  const Vec3 a = from / from_length;
  const Vec3 sum = a + to / to_length;
  if (squared(sum) < rounding * rounding) return {0, default_axis(a)};
  return glm::normalize(Quat(squared(sum) / 2, glm::cross(a, sum)));
}

Vec3 turn_axis(const Vec3& from, const Vec3& to) {
  const Vec3 a = direction_or(from, {1, 0, 0});
  const Vec3 b = direction_or(to, a);
  const Vec3 axis = glm::cross(a, glm::dot(a, b) < 0 ? b + a : b - a);
  return squared(axis) > rounding * rounding ? glm::normalize(axis) : default_axis(a);
}

double angle_around(const Vec3& axis, const Vec3& from, const Vec3& to) {
  const Vec3 a = across(from, axis);
  const Vec3 b = across(to, axis);
  const double sine = glm::dot(axis, glm::cross(a, b));
  const double cosine = glm::dot(a, b);
  return sine == 0 && cosine == 0 ? 0 : std::atan2(sine, cosine);
}

Quat turn_around(const Vec3& axis, const Vec3& from, const Vec3& to) {
  const Vec3 a = across(from, axis);
  const Vec3 b = across(to, axis);
  const double sine = glm::dot(axis, glm::cross(a, b));
  const double cosine = glm::dot(a, b);
  const double size = std::sqrt(sine * sine + cosine * cosine);
  if (size <= no_length) return no_turn;

  // tan(angle / 2) = sin / (1 + cos) = (1 - cos) / sin: take the form that does not cancel.
  const double larger = size + std::abs(cosine);
  const double scale = 1 / std::sqrt(2 * size * larger);
  const double w = cosine >= 0 ? larger : std::abs(sine);
  const double along = cosine >= 0 ? sine : std::copysign(larger, sine);
  return {w * scale, axis * (along * scale)};
}

Quat turn_about(const Vec3& axis, double angle) { return {std::cos(angle / 2), axis * std::sin(angle / 2)}; }

Vec3 turn_vector(const Quat& turn) {
  const Vec3 axis(turn.x, turn.y, turn.z);
  const double sine = glm::length(axis);
  if (sine <= no_length) return Vec3(0);
  return axis * (std::copysign(2.0, turn.w) * std::atan2(sine, std::abs(turn.w)) / sine);
}

Quat turn_by(const Vec3& vector) {
  const double angle = glm::length(vector);
  return angle > no_length ? turn_about(vector / angle, angle) : no_turn;
}

}  // namespace ik
