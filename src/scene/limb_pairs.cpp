#include "scene/limb_pairs.hpp"

#include <algorithm>

#include "ik/math.hpp"
#include "rig/rig.hpp"
#include "scene/limb_shape.hpp"

namespace scene {
namespace {

using rig::BodyPart;

/// Whether it divides into two long parts, as a spine does and a hand does not.
bool forks(const BodyTree& tree, const Nodes& path) {
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    if (tree.part(path[i]) == BodyPart::hand || tree.part(path[i]) == BodyPart::foot) break;
    for (const int child : tree.children[path[i]]) {
      const bool is_other_side = tree.hints[child].side * tree.hints[path.back()].side < 0;
      if (child != path[i + 1] && tree.depths[child] > (is_other_side ? 0.2 : 0.45) * tree.depths[path[0]])
        return true;
    }
  }
  return false;
}

/// Some rigs hang their feet from the root, where an animator's IK had them.
int loose_foot(const BodyTree& tree, const Branch& leg) {
  const int last = leg.nodes.back();
  const Vec3 end = tree.places[last] + (tree.is_joint(last) ? visible_end(tree.use, last) : Vec3(0));
  const double reach = glm::distance(leg.points[0], end);
  int foot = -1;
  double best = 1.2 * reach;
  for (const int joint : tree.use.data->joints) {
    const bool is_low = tree.places[joint].y < std::min(end.y + 0.2 * reach, leg.points[0].y);
    const bool is_named = tree.part(joint) == BodyPart::foot && tree.hints[joint].side == leg.side;
    const double gap =
        std::min(glm::distance(tree.places[joint], end), tree.apart(joint, last)) * (is_named ? 1 : 4);
    const int parent = tree.parents[joint];
    const bool is_loose =
        parent < 0 || (tree.is_below(leg.nodes[0], parent) && !tree.is_below(leg.nodes[0], joint));
    const bool is_short = is_named || tree.depths[joint] < 0.4 * reach;
    const bool has_skin = !tree.use.data->meshes.empty() && tree.moves_skin[joint];
    if (is_low && is_loose && is_short && std::ranges::count(leg.nodes, joint) == 0 && gap < best &&
        tree.hints[joint].side * leg.side >= 0 &&
        (has_skin || (tree.moves_skin[joint] && tree.part(joint) != BodyPart::extra)))
      std::tie(best, foot) = std::pair(gap, joint);
  }
  return foot;
}

bool starts_with_sibling(const BodyTree& tree, int joint) {
  return std::ranges::any_of(tree.children[tree.parents[joint]], [&](int other) {
    return other != joint && tree.apart(other, joint) < 0.01 * tree.size;
  });
}

/// Gives a branch that stops at its knee or its elbow the end of its last bone.
void add_end(const BodyTree& tree, Branch& branch) {
  const int last = branch.nodes.back();
  const bool ends_well = std::ranges::any_of(branch.nodes, [&](int node) {
    return tree.part(node) == BodyPart::foot || tree.part(node) == BodyPart::hand;
  });
  const bool is_high = tree.places[last].y > tree.floor + 0.3 * (branch.points[0].y - tree.floor);
  const bool hangs = branch.part != BodyPart::arm && branch.part != BodyPart::wing &&
                     tree.places[last].y < branch.points[0].y;
  if (hangs && tree.parents[last] >= 0 && (branch.part == BodyPart::leg || branch.nodes.size() <= 3))
    branch.foot = loose_foot(tree, branch);
  if (!tree.is_joint(last) || ends_well) return;
  const bool is_short_of_bones = branch.part != BodyPart::unknown &&
                                 (branch.nodes.size() == 2 || (is_high && branch.part == BodyPart::leg));
  // A level bone out from the trunk is a collarbone or a hip bone, which leaves two joints for the limb.
  const bool starts_with_girdle = branch.nodes.size() == 3 && !tree.use.data->meshes.empty() &&
                                  starts_with_sibling(tree, branch.nodes[0]) &&
                                  std::abs(branch.points[1].y - branch.points[0].y) < 0.6 * branch.bone(0);
  if (branch.foot >= 0 && tree.apart(branch.foot, last) > 0.15 * branch.length())
    branch.points.push_back(tree.places[branch.foot]);
  else if (branch.foot < 0 && tree.moves_skin[last] && (is_short_of_bones || starts_with_girdle))
    branch.points.push_back(tree.places[last] + visible_end(tree.use, last));
}

std::optional<Branch> branch_at(const BodyTree& tree, int first) {
  Branch branch{tree.longest_from(first)};
  if (!tree.is_joint(first) || branch.nodes.size() < 2 || branch.nodes.size() > max_joints ||
      tree.depths[first] < 0.04 * tree.size || forks(tree, branch.nodes))
    return std::nullopt;
  std::erase_if(branch.nodes, [&](int node) { return node != first && tree.part(node) == BodyPart::twist; });
  for (const int node : branch.nodes) {
    const BodyPart part = tree.part(node);
    if (part == BodyPart::head || part == BodyPart::neck || part == BodyPart::tail) return std::nullopt;
    branch.points.push_back(tree.places[node]);
    branch.side += tree.hints[node].side;
    if (branch.part != BodyPart::unknown) continue;
    if (part == BodyPart::leg || part == BodyPart::foot) branch.part = BodyPart::leg;
    if (part == BodyPart::arm || part == BodyPart::hand) branch.part = BodyPart::arm;
    if (part == BodyPart::wing) branch.part = part;
  }
  branch.side = std::clamp(branch.side, -1, 1);
  while (branch.nodes.size() > 2 && branch.bone(branch.nodes.size() - 2) < 1e-3 * tree.size) {
    branch.nodes.pop_back();
    branch.points.pop_back();
  }
  add_end(tree, branch);
  return branch.points.size() > 2 ? std::optional(branch) : std::nullopt;
}

/// How many points two branches have alike. One of them may go on, into something that it holds.
std::size_t points_alike(const Branch& a, const Branch& b) {
  std::size_t count = 1;
  const double slack = 0.02 * std::min(a.length(), b.length());
  while (count < std::min(a.points.size(), b.points.size()) &&
         std::abs(a.bone(count - 1) - b.bone(count - 1)) < 0.1 * a.bone(count - 1) + slack)
    ++count;
  return count;
}

bool are_named_twins(const BodyTree& tree, const Branch& a, const Branch& b) {
  return a.side * b.side < 0 && tree.hints[a.nodes[1]].stem == tree.hints[b.nodes[1]].stem;
}

/// From 0, for mirror images about the plane through `middle`.
double mismatch(const BodyTree& tree, const Branch& a, const Branch& b, const Vec3& across,
                const Vec3& middle) {
  if (are_named_twins(tree, a, b)) return 0;
  const std::size_t count = points_alike(a, b);
  if (a.side * b.side > 0 || count < 3 ||
      std::abs(glm::dot(a.points[count - 1] - b.points[count - 1], across)) < 0.02 * tree.size)
    return 1;
  double length = 0;
  double build = 0;
  double stance = 0;
  const auto gap = [&](std::size_t i) {
    return glm::distance(a.points[i] - 2 * glm::dot(a.points[i] - middle, across) * across, b.points[i]);
  };
  for (std::size_t i = 1; i < count; ++i) {
    length += a.bone(i - 1);
    build += std::abs(a.bone(i - 1) - b.bone(i - 1));
    stance = std::max(stance, gap(i));
  }
  if (length < 0.5 * std::min(a.length(), b.length())) return 1;
  // A rig may rest in mid-stride. Limbs of one build are then a pair, however they are held.
  return (build + gap(0) + std::min(stance, build < 0.01 * length ? 0.1 * length : HUGE_VAL)) / length;
}

struct Pairing {
  Pairs found;
  double score = 0;
};

Pairing pair_up(const BodyTree& tree, const std::vector<Branch>& branches, const Vec3& across,
                const Vec3& middle) {
  constexpr double most_mismatch = 0.25;
  Pairing pairing{{across}};
  std::vector<bool> taken(branches.size());
  for (std::size_t i = 0; i < branches.size(); ++i) {
    std::size_t twin = i;
    double least = most_mismatch;
    for (std::size_t k = i + 1; k < branches.size() && !taken[i]; ++k) {
      if (const double own = taken[k] ? 1 : mismatch(tree, branches[i], branches[k], across, middle);
          own < least)
        std::tie(least, twin) = std::pair(own, k);
    }
    if (twin == i) continue;
    BranchPair& pair = pairing.found.pairs.emplace_back(BranchPair{branches[i], branches[twin]});
    for (std::size_t k = i; k < branches.size(); ++k) {
      if (tree.is_below(branches[k].nodes[0], pair[0].nodes[0]) ||
          tree.is_below(branches[k].nodes[0], pair[1].nodes[0]))
        taken[k] = true;
    }
    if (glm::dot(pair[0].points[0] + pair[0].points[1] - pair[1].points[0] - pair[1].points[1], across) < 0)
      std::swap(pair[0], pair[1]);
    const std::size_t count = points_alike(pair[0], pair[1]);
    const bool one_goes_on = pair[0].points.size() != pair[1].points.size();
    for (Branch& branch : pair) {
      branch.starts_in_trunk = glm::distance(pair[0].points[0], pair[1].points[0]) < 0.01 * tree.size;
      if (!one_goes_on || count < 3 || branch.part != BodyPart::unknown) continue;
      branch.points.resize(count);
      branch.nodes.resize(std::min(count, branch.nodes.size()));
    }
    pairing.score += pair[0].length() * (1 - least / most_mismatch);
  }
  // The trunk, the head and the tail lie in the mirror, so the whole body balances on it.
  double lean = 0;
  for (const int node : tree.body) lean += glm::dot(tree.places[node] - middle, across);
  pairing.score +=
      1e-3 * tree.size * std::abs(across.x) - std::abs(lean) / static_cast<double>(tree.body.size());
  return pairing;
}

/// A rig that rests in a pose has pairs that disagree. It then most likely faces along the nearest axis.
Vec3 mean_across(const BodyTree& tree, const Pairs& found) {
  std::vector<Vec3> spans;
  Vec3 sum(0);
  for (const BranchPair& pair : found.pairs) {
    for (const std::size_t i : {0, 1}) {
      const Vec3 span = (pair[0].points[i] - pair[1].points[i]) * Vec3(1, 0, 1);
      if (glm::length(span) > 0.02 * tree.size) sum += spans.emplace_back(span);
    }
  }
  const Vec3 mean = ik::direction_or(sum, found.across);
  const Vec3 axis =
      std::abs(mean.x) > std::abs(mean.z) ? Vec3(glm::sign(mean.x), 0, 0) : Vec3(0, 0, glm::sign(mean.z));
  const bool disagree = std::ranges::any_of(
      spans, [&](const Vec3& span) { return ik::angle_between(span, mean) > ik::radians(0.3); });
  return disagree && ik::angle_between(mean, axis) < ik::radians(25) ? axis : mean;
}

}  // namespace

double Branch::length() const {
  double sum = 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) sum += bone(i);
  return sum;
}

Pairs find_pairs(const BodyTree& tree) {
  constexpr std::size_t most_branches = 200;
  constexpr std::size_t most_mirrors = 40;
  std::vector<Branch> branches;
  for (const int node : tree.body) {
    const int hub = tree.parents[node];
    if (node == tree.body[0] || tree.children[hub].size() < 2 || branches.size() == most_branches) continue;
    const bool is_digit = std::ranges::any_of(branches, [&](const Branch& limb) {
      return limb.part != BodyPart::unknown && limb.side != 0 && tree.is_below(node, limb.nodes[0]);
    });
    if (const auto branch = is_digit ? std::nullopt : branch_at(tree, node)) branches.push_back(*branch);
  }
  // Any two branches that are alike suggest a mirror. Where names pair some, only those do.
  std::vector<std::pair<Vec3, Vec3>> mirrors;
  for (const bool by_name : {true, false}) {
    for (std::size_t i = 0; i < branches.size() && mirrors.size() < most_mirrors; ++i) {
      for (std::size_t k = i + 1; k < branches.size(); ++k) {
        const Branch& a = branches[i];
        const Branch& b = branches[k];
        if (by_name ? !are_named_twins(tree, a, b) : points_alike(a, b) < 3) continue;
        // No pose moves the roots.
        const std::size_t at = glm::distance(a.points[0], b.points[0]) > 0.02 * tree.size ? 0 : 1;
        const Vec3 across = ik::direction_or((a.points[at] - b.points[at]) * Vec3(1, 0, 1), {1, 0, 0});
        const Vec3 middle = (a.points[at] + b.points[at]) / 2.0;
        if (std::ranges::none_of(mirrors, [&](const auto& other) {
              return std::abs(glm::dot(other.first, across)) > 0.9999 &&
                     std::abs(glm::dot(other.second - middle, across)) < 0.01 * tree.size;
            }))
          mirrors.emplace_back(across, middle);
      }
    }
    if (!mirrors.empty()) break;
  }
  Pairing best{.score = -HUGE_VAL};
  for (const auto& [across, middle] : mirrors) {
    if (Pairing own = pair_up(tree, branches, across, middle); own.score > best.score) best = std::move(own);
  }
  best.found.across = mean_across(tree, best.found);
  return best.found;
}

}  // namespace scene
