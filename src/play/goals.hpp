#pragma once

// Where each chain's target is, and what it asks of the tip.

#include "play/frame.hpp"

namespace play {

/// Sets every goal from the rig's pose as it is now. Footsteps, rides, shared targets and loops are left for
/// later.
void place_goals(Frame& frame);

/// Places again the goal of one chain that follows the rig, after the rig has been moved.
void follow_rig(std::size_t chain, Frame& frame);

/// Places the props, and gives what each chain's target rides on, from the rig's pose as it is now.
std::vector<std::optional<Placement>> find_mounts(Frame& frame);
void mount_goals(std::span<const std::optional<Placement>> mounts, Frame& frame);

void share_targets(Frame& frame);

/// Whether its hand or foot is rotated after the solve: one that it carries, or an engine's.
bool sets_tip_after(const Chain& chain);

/// The key by which a chain asks for its hand's or foot's rotation; empty if it asks for none.
std::string_view tip_rotation_field(const Chain& chain);

/// After a chain's solve: rotates that hand or foot, and brings it along if it is carried.
void bring_carried(std::size_t chain, Frame& frame);

}  // namespace play
