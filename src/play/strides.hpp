#pragma once

// Where a rig's feet go over one lap of its clip, and so how fast it would travel.

#include "play/footing.hpp"

namespace play {

struct FootTrack {
  std::size_t chain = 0;
  double leg = 0;             ///< Its length.
  std::vector<bool> planted;  ///< From each sole to the next: whether it stands still on the floor.
  std::vector<Sole> soles;    ///< Evenly over the lap, both ends included, as the clip has them.
  std::vector<Vec3> holds;    ///< What must be added to each, so that a planted foot does not slide.
};

struct Strides {
  double lap = 0;        ///< Seconds; 0 with no clip.
  Vec3 velocity{0};      ///< That the planted feet ask for.
  Vec3 own_travel{0};    ///< What the clip itself covers in a lap.
  Vec3 lap_travel{0};    ///< The same for a rig that travels, which goes on from there.
  bool goes_on = false;  ///< Each lap begins where the last one ends.
  double floor = 0;      ///< The height of the floor that the clip was made on.
  std::vector<FootTrack> feet;
};

/// For the planted chains of a frame whose limbs have their nodes. Without `travel` nothing moves or is held.
Strides find_strides(const Frame& frame);

/// How far the whole rig has come.
Vec3 travel_at(const Strides& strides, double time);

Vec3 hold_at(const Strides& strides, const FootTrack& foot, double time);

/// With the travel and the hold.
Sole sole_at(const Strides& strides, const FootTrack& foot, double time);

}  // namespace play
