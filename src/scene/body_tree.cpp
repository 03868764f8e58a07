#include "scene/body_tree.hpp"

#include <algorithm>
#include <iterator>

#include "rig/rig.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

constexpr int least_figure = 10;  // Nodes.

bool is_named_an_end(const BodyTree& tree, int node) {
  return tree.hints[node].stem.find("end") != std::string::npos;
}

/// A mesh that covers only a part of the body, such as a shirt, tells nothing.
std::vector<bool> find_skinned(const BodyTree& tree) {
  const rig::Rig& rig = *tree.use.data;
  std::vector<bool> skinned(rig.skeleton.nodes.size());
  for (const rig::Mesh& mesh : rig.meshes) {
    for (const rig::Bone& bone : mesh.bones) {
      for (int node = bone.node; node >= 0 && !skinned[node]; node = rig.skeleton.nodes[node].parent)
        skinned[node] = true;
    }
  }
  int lead = 0;
  for (const int joint : rig.joints) {
    if (tree.part(joint) != rig::BodyPart::extra && !is_named_an_end(tree, joint))
      lead += skinned[joint] ? 1 : -1;
  }
  if (lead <= 0) skinned.assign(skinned.size(), true);
  return skinned;
}

/// Fills in the children and the depths, and gives the number of nodes at or below each.
std::vector<int> link_body(BodyTree& tree) {
  using enum rig::BodyPart;
  const auto& nodes = tree.use.data->skeleton.nodes;
  std::vector<int> counts(nodes.size());
  std::vector<bool> has_limb(nodes.size());
  for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node) {
    const int parent = tree.parents[node];
    const rig::BodyPart part = tree.part(node);
    const bool ends_bone = parent == nodes[node].parent && is_named_an_end(tree, node);
    if (!tree.is_joint(node) && !ends_bone) continue;
    const bool is_beside_bone = part == twist && tree.children[node].empty();
    // A control bone can hold a body, but one that holds only a pole named "elbow" does not.
    const bool holds_body = has_limb[node] && counts[node] > 1;
    if ((part == extra && !holds_body) || is_beside_bone) continue;
    ++counts[node];
    if (parent < 0) continue;
    // A joint that moves no skin can still mark where a bone ends.
    if (!tree.moves_skin[node] && tree.moves_skin[parent] && tree.depths[node] > tree.apart(node, parent) &&
        !has_limb[node])
      continue;
    if (has_limb[node] || part == leg || part == arm || part == head) has_limb[parent] = true;
    counts[parent] += counts[node];
    tree.children[parent].insert(tree.children[parent].begin(), node);
    tree.depths[parent] = std::max(tree.depths[parent], tree.depth_by(node));
  }
  return counts;
}

/// A body's parts may have no joint above them, and only start close together. They are then hung from the
/// node that holds them all, which takes the place of `top` in `tops`, and is returned.
int gather_parts(int top, Nodes& tops, std::vector<int>& counts, BodyTree& tree) {
  const int hub = tree.use.data->skeleton.nodes[top].parent;
  // A second figure in the same place has a whole body of its own.
  const auto is_twin = [&](int other) {
    return counts[other] >= least_figure && counts[other] == counts[top];
  };
  const auto is_part = [&](int other) {
    return counts[other] > 1 && tree.moves_skin[other] &&
           tree.use.data->skeleton.nodes[other].parent == hub &&
           tree.apart(other, top) < 0.15 * tree.depths[top] && (other == top || !is_twin(other));
  };
  Nodes parts;
  std::ranges::copy_if(tops, std::back_inserter(parts), is_part);
  if (hub < 0 || parts.size() < 2) return top;
  std::erase_if(tops, is_part);
  tops.push_back(hub);
  tree.places[hub] = tree.places[top];
  tree.children[hub] = parts;
  for (const int part : parts) {
    tree.parents[part] = hub;
    counts[hub] += counts[part];
    tree.depths[hub] = std::max(tree.depths[hub], tree.depth_by(part));
  }
  return hub;
}

void measure_body(int top, BodyTree& tree) {
  tree.body = {top};
  for (std::size_t i = 0; i < tree.body.size(); ++i) {
    const Nodes& below = tree.children[tree.body[i]];
    tree.body.insert(tree.body.end(), below.begin(), below.end());
  }
  Vec3 low(HUGE_VAL);
  Vec3 high(-HUGE_VAL);
  for (const int node : tree.body)
    std::tie(low, high) = std::pair(glm::min(low, tree.places[node]), glm::max(high, tree.places[node]));
  tree.floor = low.y;
  tree.size = std::max({high.y - low.y, (high.x - low.x) / 2, (high.z - low.z) / 2});
}

}  // namespace

bool BodyTree::is_joint(int node) const { return std::ranges::binary_search(use.data->joints, node); }

bool BodyTree::is_below(int node, int above) const { return is_at_or_below(use.data->skeleton, node, above); }

const std::string& BodyTree::name(int node) const { return use.data->skeleton.nodes[node].name; }

Nodes BodyTree::longest_from(int node) const {
  Nodes path{node};
  while (!children[path.back()].empty())
    path.push_back(std::ranges::max(children[path.back()], {}, [&](int child) { return depth_by(child); }));
  return path;
}

BodyTree body_tree(const RigUse& use) {
  const rig::Rig& rig = *use.data;
  BodyTree tree{.use = use, .places = rest_places(use)};
  for (const ik::Node& node : rig.skeleton.nodes) {
    tree.hints.push_back(rig::hint_of(node.name));
    tree.parents.push_back(node.parent < 0 || tree.is_joint(node.parent) ? node.parent
                                                                         : tree.parents[node.parent]);
  }
  tree.moves_skin = find_skinned(tree);
  tree.children.resize(tree.places.size());
  tree.depths.resize(tree.places.size());
  std::vector<int> counts = link_body(tree);
  Nodes tops = rig.joints;
  std::erase_if(tops, [&](int joint) { return tree.parents[joint] >= 0; });
  const auto count_of = [&](int node) { return counts[node]; };
  int top = gather_parts(std::ranges::max(tops, {}, count_of), tops, counts, tree);
  tree.figures = static_cast<int>(std::ranges::count_if(tops, [&](int other) {
    return other == top || (counts[other] >= least_figure && 2 * counts[other] > counts[top]);
  }));
  // Figures under one joint are alike, and each has a head between its limbs.
  const auto is_figure = [&](int node) {
    const Nodes& siblings = tree.children[top];
    const Nodes path = tree.longest_from(node);
    return counts[node] >= least_figure &&
           std::ranges::count(siblings, counts[node], count_of) == std::ssize(siblings) &&
           tree.hints[node].side == 0 &&
           tree.apart(node, siblings[node == siblings[0] ? 1 : 0]) > 0.2 * tree.depths[node] &&
           std::ranges::any_of(path, [&](int hub) { return tree.children[hub].size() > 2; });
  };
  if (tree.children[top].size() > 1 && std::ranges::all_of(tree.children[top], is_figure))
    std::tie(tree.figures, top) =
        std::pair(static_cast<int>(tree.children[top].size()), tree.children[top][0]);
  measure_body(top, tree);
  return tree;
}

}  // namespace scene
