#pragma once

#include "ik/body.hpp"
#include "ik/skeleton.hpp"

// Part of a skeleton as a Body. Make the cut once. On each frame read the animation into it, solve, and write
// the pose back: none of that allocates.

namespace ik {

/// Its axes are those of the world with the skeleton at rest, and its lengths are the world's, however the
/// nodes are turned, scaled or mirrored. Every vector has one entry a joint.
struct Cut {
  std::vector<int> nodes;        ///< In the skeleton's order.
  std::vector<Joint> joints;     ///< Set their types as you like. A leaf's is Fixed at first.
  std::vector<JointPose> input;  ///< The pose that was read.

  Vec3 origin{0};
  Quat rotation = no_turn;
  std::vector<Mat3> stretches;
  bool is_rigid = true;

  std::vector<Transform> binds;  ///< The posed translation and scale, with the rest rotation.
  std::vector<Mat3> rest_axes;   ///< Of each node's parent, in the body's axes.
  std::vector<Quat> bases;       ///< The rotation in those.
  std::vector<double> scales;    ///< The even scale of each node's parent, in the world.
  std::vector<Mat3> shift_axes;  ///< From a change in a node's translation to its joint's shift.

  Body body() const noexcept {
    return {joints, origin, rotation, is_rigid ? std::span<const Mat3>() : std::span(stretches)};
  }

  /// The joint of a node, or -1.
  int joint_of(int node) const noexcept;
};

/// The nodes from `root` down to each of `tips`. Throws std::invalid_argument, naming both nodes, unless
/// every tip is below the root.
Cut cut_body(const Skeleton& skeleton, int root, std::span<const int> tips);

/// `locals` is this frame's animation, with one transform a node.
void read_pose(const Skeleton& skeleton, std::span<const Transform> locals, Cut& cut) noexcept;

/// Replaces the rotations of the cut's nodes, and the translations of those that the pose shifts.
void write_pose(const Cut& cut, std::span<const JointPose> pose, std::span<Transform> locals) noexcept;

/// What carries a node: its ancestors.
struct Carrier {
  Mat4 at_rest{1};  ///< From the space of its parent to the world at rest, with any uneven scale taken out.
  Mat4 posed{1};    ///< From that space to the posed world.
};
Carrier carrier_of(const Skeleton& skeleton, std::span<const Transform> locals, int node) noexcept;

/// The same, for a caller who has the world matrices of the node's parent.
Carrier carrier_of(const Mat4& at_rest, const Mat4& posed) noexcept;

/// `read_pose`, for a caller who has the carrier of the cut's root.
void read_pose(const Skeleton& skeleton, std::span<const Transform> locals, const Carrier& carrier,
               Cut& cut) noexcept;

}  // namespace ik
