#pragma once

// Reading and changing single nodes of a frame's rig, in the world.

#include "play/frame.hpp"

namespace play {

/// `locals` may be newer than the frame's matrices.
Placement placement_of(const ik::Skeleton& skeleton, std::span<const ik::Transform> locals, int node);

/// These change the node's local transform, and note in the frame that IK has moved it.
void turn_node(const ik::Skeleton& skeleton, Frame& frame, int node, const Quat& turn);
void move_node(const ik::Skeleton& skeleton, Frame& frame, int node, const Vec3& move);

/// The sum of a limb's bones, from the frame's matrices.
double limb_length(const Frame& frame, const Limb& limb);

inline Vec3 node_position(const Frame& frame, int node) { return frame.matrices[node][3]; }

}  // namespace play
