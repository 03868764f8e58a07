#pragma once

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <span>

#include "ik/math.hpp"
#include "ik/trace.hpp"

// Cyclic coordinate descent: minimise the error over one joint at a time, from the tip to the root.
//
// A turn of the joint at p keeps the tip on a sphere about p, and the point of that sphere nearest to the
// target is on the ray to the target. So with u = tip − p and v = target − p, turn about u × v by the angle θ
// between them. Since tan(θ/2) = sin θ / (1 + cos θ), that turn is the quaternion
//
//     (|u| |v| + u · v,  u × v)        scaled to length 1
//
// If u and v are opposite, or either is zero, all four numbers are zero, and scaling them gives NaN.

namespace ik::classic {

/// One iteration. `moved(pass, joint)` hears of each move.
template <class Moved>
void ccd(std::span<Vec3> p, const Vec3& target, Moved moved) {
  const int tip = static_cast<int>(p.size()) - 1;
  for (int i = tip - 1; i >= 0; --i) {
    const Vec3 u = p[tip] - p[i];
    const Vec3 v = target - p[i];
    const Quat q(std::sqrt(squared(u) * squared(v)) + glm::dot(u, v), glm::cross(u, v));
    const Quat turn = q * (1 / glm::length(q));
    for (int k = tip; k > i; --k) p[k] = p[i] + turn * (p[k] - p[i]);
    moved(Pass::turn, i);
  }
}

}  // namespace ik::classic
