#pragma once

#include <span>
#include <string>
#include <vector>

#include "ik/armature.hpp"
#include "ik/solve.hpp"

namespace ik {

struct Node {
  std::string name;
  int parent = -1;  ///< An earlier node, or -1.
  Transform rest;
};

struct Skeleton {
  std::vector<Node> nodes;
  Mat4 placement{1};  ///< Takes the top nodes' space to the world.
};

/// A chain cut from a posed skeleton. Its space is the world of the rest pose, with any uneven scale of the
/// root's ancestors taken out, so limits are given in rest-pose coordinates.
struct Limb {
  std::vector<int> nodes;  ///< Root to tip. With none, it is a chain that `to_world` alone carries.
  Chain chain;
  Pose input;        ///< The pose that it was cut from.
  Mat4 to_world{1};  ///< From the chain's space to the posed world.

  Mat4 from_parent{1};          ///< From the space of the root's parent to the chain's.
  std::vector<Transform> bind;  ///< One a node: its posed translation and scale, with its rest rotation.
  std::vector<Quat> bases;      ///< One a bone: from the axes of its node's parent to the chain's, at rest.
  bool stretches = false;       ///< An uneven scale inside the limb changes its bones as they turn.
};

std::vector<Transform> rest_locals(const Skeleton& skeleton);
std::vector<Mat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> locals);

/// Throws std::invalid_argument, naming both nodes, unless `tip` is below `root`.
Limb cut_limb(const Skeleton& skeleton, std::span<const Transform> locals, int root, int tip);

/// `solve`, with the goal, the tolerance and the error in world space. `pose` stays in the limb's space.
Result solve_limb(const Limb& limb, const Goal& goal, const Settings& settings, Pose& pose,
                  Trace* trace = nullptr);

/// Sets the pose's joints to where the skeleton's own matrices put them. Only a limb that stretches needs it.
void place_limb(const Limb& limb, Pose& pose);

/// Replaces the local rotations of the limb's nodes, tip aside, so that the skeleton takes `pose`; and the
/// root's translation, if a free root has moved.
void write_limb(const Limb& limb, const Pose& pose, std::span<Transform> locals);

}  // namespace ik
