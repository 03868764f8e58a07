#pragma once

#include <span>
#include <vector>

#include "ik/solve.hpp"

namespace ik {

/// Joints that branch. A joint has one rotation, which carries all of its children: a hub stays rigid.
struct Tree {
  std::vector<Vec3> rest;
  std::vector<int> parents;   ///< -1 for joint 0, the root; otherwise an earlier joint.
  std::vector<Limit> limits;  ///< Empty, or one a joint. A cone is about the bone to the first child.
};

struct Effector {
  int joint = 0;
  Vec3 target{0};
};

/// A tree's Pose has one rotation a joint; a leaf's is the identity.
Pose rest_pose(const Tree& tree);
void forward_kinematics(const Tree& tree, Pose& pose);
Pose blend(const Tree& tree, const Pose& input, const Pose& solved, double weight);

/// Moves every effector toward its target at once, and gives one result an effector. `input` and `pose` are
/// as for `solve`. The trace's errors are the worst effector's.
std::vector<Result> solve_tree(const Tree& tree, std::span<const Effector> effectors,
                               const Settings& settings, const Pose& input, Pose& pose,
                               Trace* trace = nullptr);

}  // namespace ik
