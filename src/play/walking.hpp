#pragma once

#include <span>

#include "play/frame.hpp"

namespace play {

/// Moves a body and its feet by one frame, and gives each of its legs a carrier, an input pose, a goal and a
/// weight. `legs` are indices of chains, whose limbs and goals are otherwise ready.
void walk(std::size_t body, std::span<const std::size_t> legs, Frame& frame);

/// A leg of three bones ends in a foot: this is where its heel is, given the pose.
Vec3 heel_of(const Limb& leg, const Pose& pose);

}  // namespace play
