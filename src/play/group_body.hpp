#pragma once

// The body of a group of chains: made once, and given its input pose on each frame.

#include "play/frame.hpp"

namespace play {

/// Makes the frame's groups, unless those that it has still fit. Its chains need their limbs and weights.
void form_groups(Frame& frame);

/// After a track has changed a setting.
void retune_groups(Frame& frame);

/// Gives the body this frame's input pose, and each of its chains the part of that which is its own.
void read_input(GroupFrame& group, Frame& frame);

/// Whether the body lacks a limit that this member asks for, since another chain has that joint.
bool limit_was_overruled(const GroupFrame& group, std::size_t member, const World& world);

}  // namespace play
