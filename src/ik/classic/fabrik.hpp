#pragma once

#include <cmath>
#include <span>

#include "ik/math.hpp"
#include "ik/trace.hpp"

// Aristidou and Lasenby, "FABRIK: A fast, iterative solver for the Inverse Kinematics problem", 2011.
//
// Put the tip on the target. Its bone now has the wrong length, so move the joint before it to the nearest
// point that mends that, which is on the line between the two:
//
//     p ← q + (p − q) · L / |p − q|        q is the joint just placed, and L the bone between them
//
// Go on like that to the root, which comes loose. Put the root back, and do the same toward the tip. If p and
// q coincide there is no line, and the division gives NaN.

namespace ik::classic {

inline Vec3 drag(const Vec3& p, const Vec3& q, double length) {
  const double r2 = squared(p - q);
  return q + (p - q) * (length / r2 * std::sqrt(r2));  // L / r, with the root and the division side by side.
}

/// One iteration. `lengths[i]` is from `p[i]` to `p[i + 1]`. `moved(pass, joint)` hears of each move.
template <class Moved>
void fabrik(std::span<Vec3> p, std::span<const double> lengths, const Vec3& target, Moved moved) {
  const int tip = static_cast<int>(lengths.size());
  const Vec3 root = p[0];

  Vec3 q = p[tip] = target;
  moved(Pass::tip_to_root, tip);
  for (int i = tip - 1; i >= 0; --i) {
    q = p[i] = drag(p[i], q, lengths[i]);
    moved(Pass::tip_to_root, i);
  }

  q = p[0] = root;
  moved(Pass::root_to_tip, 0);
  for (int i = 1; i <= tip; ++i) {
    q = p[i] = drag(p[i], q, lengths[i - 1]);
    moved(Pass::root_to_tip, i);
  }
}

/// For a target out of reach, in place of the iterations: lays the chain straight toward it.
inline void straighten(std::span<Vec3> p, std::span<const double> lengths, const Vec3& target) {
  const Vec3 toward = glm::normalize(target - p[0]);
  for (std::size_t i = 0; i < lengths.size(); ++i) p[i + 1] = p[i] + toward * lengths[i];
}

}  // namespace ik::classic
