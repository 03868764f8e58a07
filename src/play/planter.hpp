#pragma once

// The one planter. A walker and a rig each give it a foot's goal as it would be on a flat floor, and it puts
// that on the ground, stage by stage.

#include "play/footing.hpp"

namespace play {

struct FootToPlant {
  ChainFrame& leg;  ///< Its target's height is that above the floor.
  Footing footing;
  double length = 0;
  Vec3 hip{0};               ///< With the body at the floor's height.
  double longest = 0;        ///< The furthest that the leg may stretch from the hip to the ankle.
  Vec3 foot{0};              ///< From the ankle to the tip, at rest, where the tip is a toe.
  std::optional<Vec3> held;  ///< Where a drag has put the target.
};

/// `floor` is the mean height of the ground under the body. Returns how far the pelvis must come down.
double plant_foot(const scene::Stages& stages, double floor, const FootToPlant& foot);

}  // namespace play
