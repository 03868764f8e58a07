#pragma once

// Where a rig's feet meet the ground over one lap of its clip. Each stance gets a foothold, which is a place
// where the whole sole is supported. In the air a foot goes from one to the next, and rises only to clear
// what lies between.

#include "play/strides.hpp"

namespace play {

/// What the ground does to one foot at one moment.
struct Placing {
  Vec3 offset{0};      ///< From its place on a flat floor.
  Vec3 gradient{0};    ///< The rise for each metre along X and Z.
  double support = 0;  ///< The height that it holds the body at, over about a stride.
  double lift =
      0;  ///< Above the offset, to clear an obstacle. It is quick, so the pelvis does not follow it.
};

struct Footwork {
  double lap = 0;            ///< Which, from 0.
  std::vector<Vec3> asides;  ///< How far each foot's target is from the foot in the clip.
  double start = 0;          ///< The time of the first placing.
  double step = 1;
  std::vector<std::vector<Placing>> feet;
};

Footwork plan_footwork(const scene::Ground& ground, const Strides& strides, double lap,
                       std::vector<Vec3> asides);

Placing placing_at(const Footwork& footwork, std::size_t foot, double time);

}  // namespace play
