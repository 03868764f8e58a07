#pragma once

// A body's branches that mirror each other.

#include <array>

#include "scene/body_tree.hpp"

namespace scene {

/// A way from the trunk to a leaf.
struct Branch {
  Nodes nodes;               ///< Without named twist bones.
  std::vector<Vec3> points;  ///< One for each, and one more if the last bone has no joint at its end.
  int foot = -1;             ///< A joint at its end that hangs from something else.
  rig::BodyPart part = rig::BodyPart::unknown;  ///< A leg, an arm or a wing, if its names say so.
  int side = 0;                                 ///< As its names say.

  bool starts_in_trunk = false;  ///< Its twin starts at the same place.

  double bone(std::size_t i) const { return glm::distance(points[i], points[i + 1]); }
  double length() const;
};

using BranchPair = std::array<Branch, 2>;

struct Pairs {
  Vec3 across{1, 0, 0};  ///< Level, and square to the mirror. Each pair's first branch is on this side.
  std::vector<BranchPair> pairs;
};

Pairs find_pairs(const BodyTree& tree);

}  // namespace scene
