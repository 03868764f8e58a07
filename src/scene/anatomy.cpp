#include "scene/anatomy.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "base/text.hpp"
#include "scene/clip_fit.hpp"
#include "scene/limb_shape.hpp"
#include "scene/rigging.hpp"

// Limbs come in pairs: two branches of one joint that are as long as each other, and end at one height. A
// pair that ends near the floor is legs, and the longest other pair is arms. The head is on the branch
// between them.

namespace scene {
namespace {

constexpr Vec3 upward{0, 1, 0};

using Path = std::vector<int>;

struct Tree {
  const RigUse& use;
  std::vector<Vec3> places = rest_places(use);
  std::vector<std::vector<int>> children{places.size()};  ///< Joints, and the nodes that end a last bone.
  std::vector<double> depths = std::vector<double>(places.size());  ///< The longest way down to a leaf.
  double floor = HUGE_VAL;
  double height = 0;

  bool is_joint(int node) const { return std::ranges::binary_search(use.data->joints, node); }
  int parent(int node) const { return rig::parent_joint(*use.data, node); }
  double apart(int a, int b) const { return glm::distance(places[a], places[b]); }
  double depth_by(int child) const { return depths[child] + apart(child, parent(child)); }
  bool named(int node, std::string_view word) const {
    return base::lower(use.data->skeleton.nodes[node].name).find(word) != std::string::npos;
  }
  bool nears_floor(int node) const { return places[node].y < floor + 0.15 * height; }
  bool is_below(int node, int above) const { return is_at_or_below(use.data->skeleton, node, above); }

  Path longest_from(int node) const {
    Path path{node};
    while (!children[path.back()].empty())
      path.push_back(std::ranges::max(children[path.back()], {}, [&](int child) { return depth_by(child); }));
    return path;
  }
};

Tree tree_of(const RigUse& use) {
  Tree tree{use};
  double top = -HUGE_VAL;
  for (int node = static_cast<int>(tree.places.size()) - 1; node >= 0; --node) {
    const int parent = tree.parent(node);
    const bool ends_bone =
        parent >= 0 && parent == use.data->skeleton.nodes[node].parent && tree.named(node, "end");
    if (!tree.is_joint(node) && !ends_bone) continue;
    tree.floor = std::min(tree.floor, tree.places[node].y);
    top = std::max(top, tree.places[node].y);
    if (parent < 0) continue;
    tree.children[parent].push_back(node);
    tree.depths[parent] = std::max(tree.depths[parent], tree.depth_by(node));
  }
  tree.height = top - tree.floor;
  return tree;
}

/// The two long bones in a path, as the places of their three joints there. Where no two in a row make up
/// most of it, each may be split by a twist bone.
std::optional<std::array<std::size_t, 3>> long_bones(const Tree& tree, Path& path) {
  std::erase_if(path, [&](int node) { return is_named_twist(tree.use.data->skeleton.nodes[node].name); });
  const auto length = [&](std::size_t a, std::size_t b) { return tree.apart(path[a], path[b]); };
  const auto is_bone = [&](std::size_t a, std::size_t b) {
    if (b == a + 1) return true;
    return length(a, b) > 0.995 * (length(a, a + 1) + length(a + 1, b)) &&
           std::min(length(a, a + 1), length(a + 1, b)) > 0.25 * length(a, b);
  };
  std::optional<std::array<std::size_t, 3>> best;
  double longest = 0;
  // A collarbone can be as long as a forearm.
  const bool may_be_collar = path.size() > 3 && !tree.nears_floor(path.back());
  for (const std::size_t most : {1, 2}) {
    for (std::size_t a = 0; a < path.size(); ++a) {
      for (std::size_t b = a + 1; b <= a + most; ++b) {
        for (std::size_t c = b + 1; c <= b + most && c < path.size(); ++c) {
          const double shorter = std::min(length(a, b), length(b, c)) * (a == 0 && may_be_collar ? 0.7 : 1);
          if (shorter > longest && is_bone(a, b) && is_bone(b, c))
            std::tie(longest, best) = std::pair(shorter, std::array{a, b, c});
        }
      }
    }
    if (best && length((*best)[0], (*best)[1]) + length((*best)[1], (*best)[2]) > 0.5 * tree.depths[path[0]])
      break;
  }
  return longest > 0.05 * tree.height ? best : std::nullopt;
}

struct Branch {
  Path path;
  FoundLimb limb;
  int elbow = -1;
};

std::optional<Branch> branch_at(const Tree& tree, int first) {
  Branch branch{tree.longest_from(first)};
  if (!tree.is_joint(first) || branch.path.size() > max_joints) return std::nullopt;
  if (const auto bones = long_bones(tree, branch.path)) {
    const auto [root, elbow, tip] = *bones;
    branch.elbow = branch.path[elbow];
    branch.limb = {branch.path[root], tree.is_joint(branch.path[tip]) ? branch.path[tip] : branch.elbow};
    return branch;
  }
  return std::nullopt;
}

using BranchPair = std::array<Branch, 2>;

std::vector<BranchPair> find_pairs(const Tree& tree) {
  constexpr std::size_t most_branches = 64;
  std::vector<BranchPair> pairs;
  const auto in_pair = [&](int node) {
    return std::ranges::any_of(pairs, [&](const BranchPair& pair) {
      return tree.is_below(node, pair[0].path[0]) || tree.is_below(node, pair[1].path[0]);
    });
  };
  for (const int hub : tree.use.data->joints) {
    if (tree.children[hub].size() < 2 || tree.children[hub].size() > most_branches || in_pair(hub)) continue;
    std::vector<Branch> branches;
    for (const int child : tree.children[hub]) {
      if (const auto branch = branch_at(tree, child)) branches.push_back(*branch);
    }
    const auto mismatch = [&](const Branch& a, const Branch& b) {
      const Vec3 roots = tree.places[a.limb.root] - tree.places[b.limb.root];
      const Vec3 tips = tree.places[a.path.back()] - tree.places[b.path.back()];
      const double skew = glm::length(ik::across(roots, ik::direction_or(tips, upward)));
      const double depth = std::max(tree.depths[a.limb.root], tree.depths[b.limb.root]);
      const double build = std::abs(tree.depths[a.limb.root] - tree.depths[b.limb.root]) / depth;
      // A rig may rest in mid-stride. Limbs of one length are then a pair, however they are held.
      const double stance = std::min((std::abs(tips.y) + skew) / 2 / depth, build < 0.01 ? 0.1 : 1);
      // Of pairs that are alike, the one whose limbs stand furthest apart is across the body.
      return build + std::abs(roots.y) / depth + stance + (glm::length(tips) < 0.02 * depth ? 1 : 0) +
             0.01 * std::abs(ik::direction_or(tips, upward).z);
    };
    while (branches.size() > 1) {
      const Branch first = branches.back();
      branches.pop_back();
      const auto twin =
          std::ranges::min_element(branches, {}, [&](const Branch& other) { return mismatch(first, other); });
      if (mismatch(first, *twin) > 0.2) continue;
      pairs.push_back({first, *twin});
      branches.erase(twin);
    }
  }
  return pairs;
}

/// Between the roots, which no pose moves, or where those coincide between the elbows.
Vec3 side_to_side(const Tree& tree, const BranchPair& pair) {
  const Vec3 roots = tree.places[pair[0].limb.root] - tree.places[pair[1].limb.root];
  return glm::length(roots) > 0.02 * tree.height ? roots
                                                 : tree.places[pair[0].elbow] - tree.places[pair[1].elbow];
}

/// The head on a branch: by its name, or the first joint that has a face on it, or the last that bends.
int head_on(const Tree& tree, const Path& path) {
  for (const int node : path) {
    if (tree.is_joint(node) && tree.named(node, "head")) return node;
  }
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (tree.children[path[i]].size() > 1) return path[i];
  }
  const bool is_marker = !tree.is_joint(path.back()) || tree.named(path.back(), "end") || path.size() > 3;
  return path[path.size() - (is_marker && path.size() > 1 ? 2 : 1)];
}

int find_head(const Tree& tree, const std::vector<BranchPair>& pairs) {
  const auto leads_to_limb = [&](int node) {
    return std::ranges::any_of(pairs, [&](const BranchPair& pair) {
      return tree.is_below(pair[0].path[0], node) || tree.is_below(pair[1].path[0], node);
    });
  };
  const Vec3 across = ik::direction_or(side_to_side(tree, pairs[0]), {1, 0, 0});
  int best = -1;
  double best_score = tree.floor + 0.5 * tree.height;
  for (const int joint : tree.use.data->joints) {
    const int hub = tree.parent(joint);
    if (hub < 0 || leads_to_limb(joint) || !leads_to_limb(hub)) continue;
    if (std::ranges::any_of(
            pairs, [&](const BranchPair& pair) { return hub == pair[0].path[0] || hub == pair[1].path[0]; }))
      continue;
    const int head = head_on(tree, tree.longest_from(joint));
    const double hint = tree.named(head, "head") || tree.named(joint, "neck") ? 1
                        : tree.named(joint, "tail")                           ? -1
                                                                              : 0;
    const double aside = std::abs(glm::dot(tree.places[head] - tree.places[hub], across));
    const double score = tree.places[head].y + hint * tree.height - 2 * aside;
    if (score > best_score) std::tie(best_score, best) = std::pair(score, head);
  }
  return best;
}

/// How sure the shape is that the creature faces this way: its head, its toes, its knees, and its names.
double facing_score(const Tree& tree, const std::vector<BranchPair>& legs, int head, const Vec3& way) {
  const auto ahead = [&](int from, int to) {
    return glm::dot(tree.places[to] - tree.places[from], way) / tree.height;
  };
  double sure = 1e-3 * (way.z + 0.5 * way.x);  // glTF's own convention.
  for (const BranchPair& pair : legs) {
    for (const Branch& leg : pair) {
      if (legs.size() > 1 && head >= 0) sure += ahead(leg.limb.root, head);
      if (legs.size() > 1) continue;
      if (leg.limb.tip != leg.elbow) sure += ahead(leg.limb.tip, leg.path.back());
      const Vec3 shin =
          tree.places[leg.limb.tip == leg.elbow ? leg.path.back() : leg.limb.tip] - tree.places[leg.elbow];
      const std::vector<Quat> turns = turns_in_clips(tree.use, leg.elbow);
      for (const Quat& turn : turns)
        sure -= glm::dot(turn * shin, way) / tree.height / static_cast<double>(turns.size());
    }
    const bool is_left = glm::dot(tree.places[pair[0].path.back()] - tree.places[pair[1].path.back()],
                                  glm::cross(upward, way)) > 0;
    sure += 0.02 * (tree.named(pair[is_left ? 0 : 1].limb.root, "left") -
                    tree.named(pair[is_left ? 0 : 1].limb.root, "right"));
  }
  return sure;
}

/// For a leg that ends at its knee: a joint at the end of the shin that hangs from something else.
int loose_foot(const Tree& tree, const Branch& leg) {
  int foot = -1;
  double nearest = 0.25 * tree.apart(leg.elbow, leg.path.back());
  for (const int joint : tree.use.data->joints) {
    if (!tree.is_below(joint, leg.limb.root) && tree.apart(joint, leg.path.back()) < nearest)
      std::tie(nearest, foot) = std::pair(tree.apart(joint, leg.path.back()), joint);
  }
  return foot;
}

}  // namespace

Anatomy find_anatomy(const RigUse& use) {
  const Tree tree = tree_of(use);
  std::vector<BranchPair> legs;
  std::vector<BranchPair> arms;
  const std::vector<BranchPair> pairs = find_pairs(tree);
  const auto middle = [&](const BranchPair& pair) {
    return (tree.places[pair[0].limb.root] + tree.places[pair[1].limb.root]) / 2.0;
  };
  const auto stands = [&](const BranchPair& pair) {
    return std::ranges::any_of(pair, [&](const Branch& limb) {
      return tree.nears_floor(limb.path.back()) &&
             tree.places[limb.path.back()].y < tree.places[limb.elbow].y;
    });
  };
  for (const BranchPair& pair : pairs) {
    // Long arms reach the floor too, but from above the legs.
    const auto is_under = [&](const BranchPair& other) {
      const Vec3 rise = middle(pair) - middle(other);
      return stands(other) && rise.y > 1.5 * std::hypot(rise.x, rise.z) + 0.1 * tree.height;
    };
    (stands(pair) && std::ranges::none_of(pairs, is_under) ? legs : arms).push_back(pair);
  }
  std::ranges::sort(arms, std::greater(),
                    [&](const BranchPair& pair) { return tree.depths[pair[0].limb.root]; });
  // On four legs, a short pair is ears.
  if (!arms.empty() && tree.depths[arms[0][0].limb.root] < 0.2 * tree.height) arms.clear();
  arms.resize(std::min<std::size_t>(arms.size(), 1));
  std::vector<BranchPair> all = legs;
  all.insert(all.end(), arms.begin(), arms.end());

  Anatomy found;
  if (all.empty()) return found;
  const Vec3 across = side_to_side(tree, all[0]);
  found.head = find_head(tree, all);
  if (found.head >= 0) found.neck = tree.parent(found.head);

  found.forward = ik::direction_or(glm::cross(across, upward), {0, 0, 1});
  if (facing_score(tree, legs, found.head, found.forward) < 0) found.forward = -found.forward;
  std::ranges::sort(legs, std::greater(), [&](const BranchPair& pair) {
    return glm::dot(tree.places[pair[0].elbow], found.forward);
  });

  const auto add = [&](BranchPair& pair, std::vector<FoundLimb>& limbs) {
    if (glm::dot(side_to_side(tree, pair), glm::cross(upward, found.forward)) < 0)
      std::swap(pair[0], pair[1]);
    pair[0].limb.left = true;
    for (Branch& branch : pair) {
      if (branch.limb.tip == branch.elbow && &limbs == &found.legs)
        branch.limb.foot = loose_foot(tree, branch);
      limbs.push_back(branch.limb);
    }
  };
  for (BranchPair& pair : legs) add(pair, found.legs);
  for (BranchPair& pair : arms) add(pair, found.arms);
  return found;
}

}  // namespace scene
