#pragma once

#include <span>
#include <string>
#include <vector>

#include "ik/armature.hpp"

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

std::vector<Transform> rest_locals(const Skeleton& skeleton);
std::vector<Mat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> locals);

/// Brings `worlds` up to date after a change to the nodes at or below `top`.
void update_matrices(const Skeleton& skeleton, std::span<const Transform> locals, int top,
                     std::span<Mat4> worlds);

}  // namespace ik
