#pragma once

// Reading and changing single nodes of a frame's rig, in the world. The frame's matrices are kept up to date.

#include "play/frame.hpp"

namespace play {

ik::Carrier carrier_of(const Frame& frame, int node);
Placement placement_of(const Frame& frame, int node);
inline Vec3 node_position(const Frame& frame, int node) { return frame.matrices[node][3]; }

/// These change the node's local transform, and note in the frame that IK has moved it.
void turn_node(Frame& frame, int node, const Quat& turn);
void move_node(Frame& frame, int node, const Vec3& move);

/// Call after changing the local transforms at or below `top` in any other way.
void place_nodes(Frame& frame, int top);

/// The sum of a limb's bones.
double limb_length(const Frame& frame, const Limb& limb);

}  // namespace play
