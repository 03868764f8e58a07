#pragma once

#include <cmath>

#include "ik/math.hpp"

// The law of cosines. The bones a and b make a triangle with the line, of length d, from the root to the
// target. Its angle at the root, α, is opposite b:
//
//     b² = a² + d² − 2 a d cos α        so        α = acos((a² + d² − b²) / 2 a d)
//
// The elbow is one upper bone from the root, at that angle to the line. Out of reach there is no triangle:
// the cosine is past ±1, and acos gives NaN.

namespace ik::classic {

/// The elbow, for a root at the origin. `side` is the unit vector, square to the line, to bend toward.
inline Vec3 two_bone(double a, double b, const Vec3& target, const Vec3& side) {
  const double d = glm::length(target);
  const double alpha = std::acos((a * a + d * d - b * b) / (2 * a * d));
  return a * (std::cos(alpha) * target / d + std::sin(alpha) * side);
}

}  // namespace ik::classic
