#include "scene/limb_joints.hpp"

#include <algorithm>

#include "ik/math.hpp"

namespace scene {
namespace {

/// The places of the three joints of the two long bones, from `first` to `last`. Where no two in a row make
/// up most of the way, each may be split by a twist bone.
std::array<std::size_t, 3> long_bones(const Branch& branch, std::size_t first, std::size_t last) {
  const auto length = [&](std::size_t a, std::size_t b) {
    return glm::distance(branch.points[a], branch.points[b]);
  };
  const auto is_bone = [&](std::size_t a, std::size_t b) {
    return b == a + 1 || (length(a, b) > 0.995 * (length(a, a + 1) + length(a + 1, b)) &&
                          std::min(length(a, a + 1), length(a + 1, b)) > 0.25 * length(a, b));
  };
  std::array best{first, first + 1, first + 2};
  double longest = 0;
  for (const std::size_t most : {1, 2}) {
    for (std::size_t a = first; a < last; ++a) {
      for (std::size_t b = a + 1; b <= a + most; ++b) {
        for (std::size_t c = b + 1; c <= std::min(b + most, last); ++c) {
          // A collarbone can be as long as a forearm.
          const double shorter = std::min(length(a, b), length(b, c)) * (a == 0 && last > 2 ? 0.7 : 1);
          if (shorter > longest && is_bone(a, b) && is_bone(b, c))
            std::tie(longest, best) = std::pair(shorter, std::array{a, b, c});
        }
      }
    }
    if (length(best[0], best[1]) + length(best[1], best[2]) > 0.5 * branch.length()) break;
  }
  return best;
}

/// The first hand or foot, by name, that has two bones above it.
std::optional<std::size_t> named_tip(const BodyTree& tree, const Branch& branch) {
  for (std::size_t i = 2; i < branch.nodes.size(); ++i) {
    const rig::BodyPart part = tree.part(branch.nodes[i]);
    if (part == rig::BodyPart::hand || part == rig::BodyPart::foot) return i;
  }
  return std::nullopt;
}

/// The first joint that is two bones or more below the shoulder, and divides into fingers.
std::optional<std::size_t> palm_of(const BodyTree& tree, const Branch& branch, std::size_t shoulder) {
  for (std::size_t i = shoulder + 2; i < branch.nodes.size(); ++i) {
    if (tree.children[branch.nodes[i]].size() >= 3) return i;
  }
  return std::nullopt;
}

/// Whether bone `i` only leads from the trunk to the limb.
bool is_link_to_trunk(const BodyTree& tree, const Branch& branch, std::size_t i) {
  return (i == 0 && branch.starts_in_trunk) || tree.part(branch.nodes[i]) == rig::BodyPart::girdle;
}

FoundLimb limb_between(const BodyTree& tree, const Branch& branch, std::size_t root, std::size_t tip) {
  const bool has_joint = tip < branch.nodes.size() && tree.is_joint(branch.nodes[tip]);
  FoundLimb limb{.root = branch.nodes[root], .tip = branch.nodes[has_joint ? tip : tip - 1]};
  if (!has_joint) limb.end = branch.points[tip] - branch.points[tip - 1];
  return limb;
}

/// The places of the hip and the ankle.
std::pair<std::size_t, std::size_t> leg_span(const BodyTree& tree, const Branch& branch) {
  const std::vector<Vec3>& points = branch.points;
  const std::size_t last = named_tip(tree, branch).value_or(points.size() - 1);
  const auto is_girdle = [&](std::size_t i) {
    const Vec3 rest = points.back() - points[i + 1];
    const bool is_level = std::abs(points[i + 1].y - points[i].y) < 0.4 * branch.bone(i);
    return is_link_to_trunk(tree, branch, i) || branch.bone(i) < 0.11 * branch.length() ||
           (is_level && -rest.y > 0.8 * glm::length(rest));
  };
  std::size_t root = 0;
  while (root + 2 < last && is_girdle(root)) ++root;
  const double height = std::ranges::max(points, {}, &Vec3::y).y - points.back().y;
  // An ankle is low, and the leg does not go straight on from it.
  const auto is_ankle = [&](std::size_t i) {
    return points[i].y - points.back().y < 0.3 * height &&
           (branch.bone(i) < 0.6 * branch.bone(i - 1) ||
            ik::angle_between(points[i] - points[i - 1], points[i + 1] - points[i]) > ik::radians(20));
  };
  std::size_t tip = root + 2;
  while (tip < last && !is_ankle(tip)) ++tip;
  return {root, tip};
}

}  // namespace

FoundLimb leg_on(const BodyTree& tree, const BranchPair& pair, std::size_t which) {
  const Branch& branch = pair[which];
  // A lifted leg hides its ankle, so twins are both measured on the one that stands lower.
  const Branch& lower =
      std::ranges::min(pair[0], pair[1], {}, [](const Branch& leg) { return leg.points.back().y; });
  const bool are_alike = pair[0].points.size() == pair[1].points.size();
  const auto [root, tip] = leg_span(tree, are_alike ? lower : branch);
  FoundLimb leg = limb_between(tree, branch, root, tip);
  leg.foot = branch.foot;
  return leg;
}

FoundLimb arm_on(const BodyTree& tree, const BranchPair& pair, std::size_t which) {
  const Branch& branch = pair[which];
  const std::optional<std::size_t> hand = named_tip(tree, branch);
  std::size_t last = hand.value_or(branch.points.size() - 1);
  std::size_t first = 0;
  while (first + 2 < last && is_link_to_trunk(tree, branch, first)) ++first;
  if (!hand) last = palm_of(tree, branch, first).value_or(last);
  const auto [root, elbow, tip] = long_bones(branch, first, last);
  const bool is_named = tree.part(branch.nodes[first]) == rig::BodyPart::arm ||
                        tree.part(branch.nodes[first]) == rig::BodyPart::wing;
  return hand && *hand - first <= 3 ? limb_between(tree, branch, *hand - 2, *hand)
                                    : limb_between(tree, branch, is_named ? first : root, hand.value_or(tip));
}

double long_bone_share(const Branch& branch) {
  double longest = 0;
  for (std::size_t i = 0; i + 2 < branch.points.size(); ++i)
    longest = std::max(longest, branch.bone(i) + branch.bone(i + 1));
  return longest / branch.length();
}

}  // namespace scene
