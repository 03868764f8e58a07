#pragma once

#include <cmath>
#include <span>

#include "ik/core/link.hpp"

// The rotations of a chain whose joints have been moved as points. Each is the shortest turn from the
// input's.
//
// With G the frame that the input would give a bone a, the shortest turn from G a G⁻¹ onto the vector b,
// which is as long, is the quaternion 1 − b (G a G⁻¹) / |a|², unscaled. So the bone's frame is
//
//     G − b G a / |a|²
//
// That is linear in G: no frame has to wait for its parent's to be normalised.

namespace ik::detail {

/// Calls `take(i, rotation, frame)` for each bone. `bone(i)` and `input(i)` are its vector at rest and its
/// input.
template <class Bone, class Input, class Take>
void rotations_from_points(std::span<const Vec3> points, const Bone& bone, const Input& input,
                           const Take& take) {
  constexpr double nearly_opposite = 1e-4;  // A frame that shrinks this much, squared, has lost digits.
  constexpr std::size_t unscaled_run = 8;   // Bones, each of which may double the frame's length.
  Quat unscaled = no_turn;
  Quat parent = no_turn;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3 a = bone(i);
    const Vec3 b = points[i + 1] - points[i];
    const Quat g = product(i % unscaled_run == 0 ? parent : unscaled, input(i));
    const Vec3 vector(g.x, g.y, g.z);
    const Vec3 scaled_b = b * (1 / squared(a));
    const double ga_w = -glm::dot(vector, a);
    const Vec3 ga = g.w * a + glm::cross(vector, a);
    unscaled = Quat(g.w + glm::dot(scaled_b, ga), vector - ga_w * scaled_b - glm::cross(scaled_b, ga));
    double length2 = glm::dot(unscaled, unscaled);
    if (!(length2 > nearly_opposite * glm::dot(g, g) && length2 < 5 * glm::dot(g, g))) {
      const Quat frame = parent * input(i);
      unscaled = turn_between(frame * a, b) * frame;
      length2 = glm::dot(unscaled, unscaled);
    }
    const Quat frame = unscaled * (1 / std::sqrt(length2));
    take(i, i == 0 ? frame : glm::conjugate(parent) * frame, frame);
    parent = frame;
  }
}

}  // namespace ik::detail
