#pragma once

// A rig's skeleton at rest, without what is no part of the body: accessories, control bones, held items and
// any second figure.

#include "rig/joint_names.hpp"
#include "scene/world.hpp"

namespace scene {

using Nodes = std::vector<int>;

/// Each list has an entry for every node of the rig.
struct BodyTree {
  const RigUse& use;
  std::vector<Vec3> places;
  std::vector<rig::NameHint> hints;
  std::vector<int> parents;      ///< The joint above, or the node that holds a body's loose parts.
  std::vector<bool> moves_skin;  ///< It, or a node below it. True of all where the skin tells nothing.
  std::vector<Nodes> children;   ///< The body's joints, and the nodes that end a last bone.
  std::vector<double> depths;    ///< The longest way down to a leaf.
  Nodes body;                    ///< Parents first.
  double floor = 0;
  double size = 0;  ///< Its height, or half its length if that is more.
  int figures = 1;

  bool is_joint(int node) const;
  bool is_below(int node, int above) const;
  double apart(int a, int b) const { return glm::distance(places[a], places[b]); }
  double depth_by(int child) const { return depths[child] + apart(child, parents[child]); }
  rig::BodyPart part(int node) const { return hints[node].part; }
  const std::string& name(int node) const;
  Nodes longest_from(int node) const;
};

BodyTree body_tree(const RigUse& use);

}  // namespace scene
