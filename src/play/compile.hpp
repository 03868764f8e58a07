#pragma once

// What all the frames of a world share. It is worked out before the first of them, and again if a track
// changes a body.

#include "play/groups.hpp"

namespace play {

/// The rig's nodes that a chain names. -1 is none.
struct ChainNodes {
  std::vector<int> limb;  ///< An end beyond the tip is a node past the rig's own.
  int hand = -1;          ///< The tip, or the joint that it carries.
  int target = -1;        ///< The joint that its target follows or rides.
  bool pulls_body = false;
};

struct CompiledWorld {
  std::shared_ptr<const World> source;  ///< `index` points into it.
  ChainIndex index;
  ik::Skeleton skeleton;            ///< The rig's, in metres and stretched, and then the chains' ends.
  std::vector<ik::Mat4> at_rest;    ///< Its nodes in the world.
  std::vector<ik::Transform> ends;  ///< Unstretched.
  std::vector<ChainNodes> chains;
  std::vector<int> prop_nodes;
  int pelvis = -1;         ///< What the planted legs, and the limbs that pull the body, all hang from.
  std::vector<int> torso;  ///< The joints that chains can pull, from the pelvis up.
};

CompiledWorld compile(const KeyedWorld& played);

}  // namespace play
