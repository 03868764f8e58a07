#pragma once

// The parts of a creature, found from the shape of its skeleton at rest. Names only break ties.

#include "scene/world.hpp"

namespace scene {

/// Nodes of the rig.
struct FoundLimb {
  int root = -1;
  int tip = -1;   ///< The wrist or the ankle; or the knee, where the skeleton has no ankle below it.
  int foot = -1;  ///< For such a leg: the foot, which hangs from something else.
  bool left = false;
};

struct Anatomy {
  Vec3 forward{0, 0, 1};
  std::vector<FoundLimb> legs;  ///< In pairs, front first, and left before right.
  std::vector<FoundLimb> arms;
  int neck = -1;
  int head = -1;
};

Anatomy find_anatomy(const RigUse& use);

}  // namespace scene
