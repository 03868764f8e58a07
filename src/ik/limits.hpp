#pragma once

#include <variant>

#include "ik/math.hpp"

namespace ik {

/// Turns only about `axis`. The range may pass pi and need not contain 0.
struct Hinge {
  Vec3 axis{0, 0, 1};  ///< Rest-pose coordinates, right-hand rule; any length but zero.
  double min = -pi;    ///< Radians.
  double max = pi;     ///< Radians, at least `min`. A range of exactly one turn has no ends.
  /// The joint keeps whatever the input pose turns it off its axis, as a clip's knee needs.
  bool over_input = false;
};

/// Takes the bone at most `angle` from its rest direction.
struct Cone {
  double angle = pi;  ///< The half-angle in radians, 0 to pi.
};

struct Free {};

using Limit = std::variant<Free, Hinge, Cone>;

/// Whether the range is exactly one turn, so that the hinge has no ends.
bool spins_freely(const Hinge& hinge);

Vec3 unit_axis(const Hinge& hinge);

/// The turn about the hinge's axis in radians, on the lap nearest to the middle of its range.
double hinge_angle(const Hinge& hinge, const Quat& rotation);

}  // namespace ik
