#pragma once

// Chains that are attached to one another, solved as one tree.

#include <span>

#include "scene/frame.hpp"

namespace scene {

/// `members` are indices of chains: the trunk, then its branches in order. Each has its limb, goal and start.
void solve_branches(std::span<const std::size_t> members, bool traced, Frame& frame);

/// Puts a branch's root on its hub, turned as the hub is.
void seat_on_hub(const ik::Pose& trunk, int hub, const ik::Chain& branch, ik::Pose& pose);

}  // namespace scene
