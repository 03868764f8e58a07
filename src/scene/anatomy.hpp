#pragma once

// The parts of a creature. A VRM file names them. Otherwise they are judged from names, mirror symmetry, the
// skin, the clips and the shape at rest.

#include "scene/world.hpp"

namespace scene {

/// Nodes of the rig.
struct FoundLimb {
  int root = -1;
  int tip = -1;             ///< The wrist or the ankle, or else the last joint above it.
  std::optional<Vec3> end;  ///< In that case, the way on from the tip.
  int foot = -1;            ///< A foot that hangs from something else.
  bool left = false;
};

struct Anatomy {
  Vec3 forward{0, 0, 1};
  double size = 0;              ///< About its height.
  std::vector<FoundLimb> legs;  ///< In pairs, front first, and left before right.
  std::vector<FoundLimb> arms;
  bool arms_are_wings = false;
  int head = -1;
  std::vector<std::string> doubts;  ///< A sentence wherever the evidence is thin, or disagrees.
};

/// The rig's `facing`, if it has one, is taken as it is.
Anatomy find_anatomy(const RigUse& use);

}  // namespace scene
