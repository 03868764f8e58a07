#pragma once

// From a chain's description to the library's terms, and its solve.

#include "scene/frame.hpp"

namespace scene {

ik::Settings settings_of(const Tuning& tuning);
std::vector<ik::Limit> limits_of(const Tuning& tuning);

Quat to_rotation(const Turn& turn);
Turn to_turn(const Quat& rotation);

/// The input pose's angles at `time`: straight between keys, held beyond them, and 0 with none.
std::vector<Turn> input_angles(const Chain& chain, double time);

/// A chain given by its joints, in its input pose at `time`.
ik::Limb plain_limb(const Chain& chain, double time);

/// The blend weight at `time`, eased around the spans in which IK is off.
double weight_at(const Chain& chain, double time);

/// 0 to 1 with a level start and end.
double smooth(double share);

/// The real solver on a limb, with the goal in the world.
ik::Result solve_carried(const ik::Limb& limb, const ik::Goal& goal, const ik::Settings& settings,
                         ik::Pose& pose, ik::Trace* trace = nullptr);

}  // namespace scene
