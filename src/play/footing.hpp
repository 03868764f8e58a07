#pragma once

// How a foot meets the ground. Walking bodies and rigs both use it.

#include <functional>

#include "play/frame.hpp"

namespace play {

/// Seen from above. The height that is found is that of `at`.
struct Sole {
  Vec3 at{0};
  Vec3 heel{0};
  Vec3 toe{0};
};

/// Where the sole is a number of seconds from now.
using SolePath = std::function<Sole(double)>;

struct Footing {
  Vec3 offset{0};  ///< From its place on a flat floor.
  Quat tilt = ik::no_turn;
};

struct FootingRules {
  double leg = 1;  ///< Its length, which gives the scale.
  double max_tilt = ik::pi / 4;
  double ease = 1;  ///< From 0 to 1: how far the path has a say beside the present place.
};

/// The rise for each metre along X and Z. A step is no slope.
Vec3 gradient_under(const scene::Ground& ground, const Sole& sole, double leg);

/// The least height of `at` that leaves the heel and the toe above the ground.
double clear_height(const scene::Ground& ground, const Sole& sole, const Vec3& gradient);

/// The sole lies on a slope, and level on steps. Eased, it rises in good time for a step on its path, and
/// comes down from one gradually. On an even slope that changes nothing.
Footing footing_on(const scene::Ground& ground, const SolePath& path, const FootingRules& rules);

/// The ground's height along a path, averaged over about a stride.
double mean_height(const scene::Ground& ground, const std::function<Vec3(double)>& path);

/// The turn that takes level ground to ground with this rise for each metre along X and Z.
Quat tilt_of(const Vec3& gradient, double max_tilt);

/// The share of its length to which a leg is stretched at most. Near straight, a knee would pop.
inline constexpr double most_extension = 0.99;

}  // namespace play
