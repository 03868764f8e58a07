#pragma once

// Where each chain's target is, and what it asks of the tip.

#include "play/groups.hpp"
#include "play/posing.hpp"

namespace play {

/// Sets every goal from the rig's pose as it is now. Footsteps, rides, shared targets and loops are left for
/// later.
void place_goals(const ik::Skeleton& skeleton, Frame& frame);

/// Places again the goal of one chain that follows the rig, after the rig has been moved.
void follow_rig(const ik::Skeleton& skeleton, std::size_t chain, Frame& frame);

/// Places the props, and gives what each chain's target rides on, from the rig's pose as it is now.
std::vector<std::optional<Placement>> find_mounts(const ik::Skeleton& skeleton, Frame& frame);
void mount_goals(std::span<const std::optional<Placement>> mounts, Frame& frame);

void share_targets(const ChainIndex& index, Frame& frame);

/// After a chain's solve: gives its hand or foot the rotation that was asked for, and brings along what it
/// carries.
void finish_tip(const ik::Skeleton& skeleton, std::size_t chain, Frame& frame);

}  // namespace play
