#pragma once

// The built-in character's parts. At rest no joint is turned, and its left is +X.

#include "rig/rig.hpp"

namespace rig::figure {

/// The trunk, then the left side. The right side follows in the same order.
enum Joint { hips, spine, chest, neck, head, upperarm, forearm, hand, thigh, shin, foot, toe };

inline constexpr int side_joints = toe - head;
inline constexpr int joint_count = toe + 1 + side_joints;

/// `side` is 1 for the left and -1 for the right.
constexpr int on_side(int joint, int side) { return side < 0 && joint > head ? joint + side_joints : joint; }

/// Metres, in the world.
ik::Vec3 rest_position(int joint, int side = 1);

std::vector<Mesh> make_body();
std::vector<Clip> make_clips();

}  // namespace rig::figure
