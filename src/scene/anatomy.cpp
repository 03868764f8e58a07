#include "scene/anatomy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ik/math.hpp"
#include "rig/rig.hpp"
#include "scene/clip_fit.hpp"
#include "scene/limb_joints.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

using rig::BodyPart;

constexpr Vec3 upward{0, 1, 0};

/// The pairs, sorted by what they are for.
struct Limbs {
  std::vector<BranchPair> legs;
  std::optional<BranchPair> arms;
};

Vec3 middle_of(const BranchPair& pair) { return (pair[0].points[0] + pair[1].points[0]) / 2.0; }

double lowest_of(const BranchPair& pair) {
  return std::min(pair[0].points.back().y, pair[1].points.back().y);
}

double highest_of(const BranchPair& pair) { return std::ranges::max(pair[0].points, {}, &Vec3::y).y; }

bool hangs(const BranchPair& pair) { return highest_of(pair) - lowest_of(pair) > 0.2 * pair[0].length(); }

/// The share of the clips' time for which one end of pair `which` is as low as any, give or take `slack`.
double planted_share(const BodyTree& tree, const std::vector<BranchPair>& pairs, std::size_t which,
                     double slack) {
  constexpr int samples = 12;
  const rig::Rig& rig = *tree.use.data;
  double share = 0;
  const auto rest = ik::world_matrices(rig.skeleton, ik::rest_locals(rig.skeleton));
  for (int k = 0; k < samples; ++k) {
    const rig::Clip& clip = rig.clips[k * rig.clips.size() / samples];
    const auto posed =
        ik::world_matrices(rig.skeleton, rig::sample(rig, clip, clip.duration * (k + 0.5) / samples));
    const auto height = [&](const Branch& limb) {
      const int node = limb.nodes.back();
      return (posed[node] * glm::inverse(rest[node]) * glm::dvec4(limb.points.back() / tree.use.scale, 1)).y *
             tree.use.scale;
    };
    std::vector<double> lows;
    lows.reserve(pairs.size());
    for (const BranchPair& pair : pairs) lows.push_back(std::min(height(pair[0]), height(pair[1])));
    share += lows[which] < std::ranges::min(lows) + slack ? 1.0 / samples : 0;
  }
  return share;
}

/// Whether each pair bears weight.
std::vector<bool> find_standing(const BodyTree& tree, const std::vector<BranchPair>& pairs, Anatomy& found) {
  const BranchPair& lowest = *std::ranges::min_element(pairs, {}, lowest_of);
  const double floor = lowest_of(lowest);
  const auto is_named = [](const BranchPair& pair, BodyPart part) { return pair[0].part == part; };
  const bool on_floor = floor < tree.floor + 0.2 * tree.size && hangs(lowest);
  std::vector<bool> stands(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const BranchPair& pair = pairs[i];
    // Long arms reach the floor too, but from above the legs.
    const Vec3 rise = middle_of(pair) - middle_of(lowest);
    const bool is_above = rise.y > 1.5 * std::hypot(rise.x, rise.z) + 0.1 * tree.size;
    const double gap = (lowest_of(pair) - floor) / (highest_of(pair) - floor + 1e-12);
    stands[i] = on_floor ? (hangs(pair) || is_named(pair, BodyPart::leg)) && !is_above &&
                               !is_named(pair, BodyPart::wing) &&
                               gap < (is_named(pair, BodyPart::leg) ? 0.35 : 0.17)
                         : is_named(pair, BodyPart::leg);
    // Between the two, the clips decide.
    if (!on_floor || is_above || gap < 0.08 || gap > 0.7 || !hangs(pair) || tree.use.data->clips.empty() ||
        is_named(pair, BodyPart::wing))
      continue;
    // A leg that ends at its wrist stands with that above the floor.
    const double slack = 0.1 * pair[0].length() + (stands[i] ? lowest_of(pair) - floor : 0);
    const double planted = planted_share(tree, pairs, i, slack);
    if (stands[i] ? planted > 0.1 : planted < 0.6) continue;
    stands[i] = !stands[i];
    found.doubts.push_back(fmt::format(
        "The clips {} {} on the floor, and the rest pose {}. The clips were believed.",
        stands[i] ? "put" : "never put", tree.name(pair[0].nodes.back()), stands[i] ? "does not" : "does"));
  }
  if (!on_floor && std::ranges::count(stands, true) > 0)
    found.doubts.emplace_back(
        "It does not stand on its legs at rest, so they are known only by their names.");
  // One pair alone that is named arms is arms.
  if (pairs.size() == 1 && is_named(pairs[0], BodyPart::arm)) stands[0] = false;
  return stands;
}

/// How much a pair looks like arms. Below 0 it is none.
double arm_score(const BodyTree& tree, const BranchPair& pair) {
  const Branch& arm = pair[0];
  if (arm.part != BodyPart::unknown) return (arm.part == BodyPart::wing ? 2 : 4) + arm.length() / tree.size;
  const int hub = common_ancestor(tree.use.data->skeleton, arm.nodes[0], pair[1].nodes[0]);
  bool is_on_head = false;
  for (int node = hub; node >= 0; node = tree.parents[node]) is_on_head |= tree.part(node) == BodyPart::head;
  if (is_on_head || arm.length() < 0.2 * tree.size) return -1;
  // A neck goes on from the joint that arms hang from.
  const bool has_neck = std::ranges::any_of(tree.children[hub], [&](int child) {
    return !tree.is_below(arm.nodes[0], child) && !tree.is_below(pair[1].nodes[0], child) &&
           tree.places[tree.longest_from(child).back()].y > middle_of(pair).y;
  });
  const bool is_high = middle_of(pair).y > tree.places[tree.body[0]].y + 0.1 * tree.size;
  return long_bone_share(arm) + (has_neck ? 0.5 : 0) + (is_high ? 0.3 : 0);
}

/// Under an upright body, whatever hangs beside the legs is a skirt.
void drop_skirts(const BodyTree& tree, Limbs& limbs) {
  if (limbs.legs.size() < 2) return;
  const auto score = [&](const BranchPair& pair) {
    return (pair[0].part == BodyPart::leg ? 1 : 0) + long_bone_share(pair[0]) -
           3 * (lowest_of(pair) - tree.floor) / tree.size;
  };
  const BranchPair best = std::ranges::max(limbs.legs, {}, score);
  const bool is_upright = limbs.arms && middle_of(*limbs.arms).y - middle_of(best).y > 0.15 * tree.size;
  std::erase_if(limbs.legs, [&](const BranchPair& pair) {
    return is_upright && pair[0].part != BodyPart::leg && score(pair) < score(best) - 0.1 &&
           glm::distance(middle_of(pair), middle_of(best)) < 0.35 * best[0].length();
  });
}

Limbs sort_limbs(const BodyTree& tree, const std::vector<BranchPair>& pairs, Anatomy& found) {
  const std::vector<bool> stands = find_standing(tree, pairs, found);
  Limbs limbs;
  std::vector<BranchPair> others;
  for (std::size_t i = 0; i < pairs.size(); ++i) (stands[i] ? limbs.legs : others).push_back(pairs[i]);
  const auto score = [&](const BranchPair& pair) { return arm_score(tree, pair); };
  std::erase_if(others, [&](const BranchPair& pair) { return score(pair) < 0; });
  std::ranges::stable_sort(others, std::greater(), score);
  if (!others.empty()) limbs.arms = others[0];
  drop_skirts(tree, limbs);
  for (std::size_t i = 1; i < others.size(); ++i) {
    if (others[i][0].part != BodyPart::unknown || score(others[i]) > score(others[0]) - 0.2)
      found.doubts.push_back(fmt::format("{} and {} may be limbs too, but have no chain.",
                                         tree.name(others[i][0].nodes[0]), tree.name(others[i][1].nodes[0])));
  }
  return limbs;
}

/// The head on a nameless branch: the first joint that has a face on it, or the last that bends.
int head_on(const BodyTree& tree, const Nodes& path) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (tree.children[path[i]].size() > 1) return path[i];
  }
  const bool is_marker = !tree.is_joint(path.back()) || !tree.moves_skin[path.back()] || path.size() > 3;
  return path[path.size() - (is_marker && path.size() > 1 ? 2 : 1)];
}

int find_head(const BodyTree& tree, const Limbs& limbs, const Vec3& across) {
  for (const int node : tree.body) {
    if (tree.is_joint(node) && tree.part(node) == BodyPart::head && tree.parents[node] >= 0) return node;
  }
  Nodes roots;
  for (const BranchPair& pair : limbs.legs) roots.insert(roots.end(), {pair[0].nodes[0], pair[1].nodes[0]});
  if (limbs.arms) roots.insert(roots.end(), {(*limbs.arms)[0].nodes[0], (*limbs.arms)[1].nodes[0]});
  const auto leads_to_limb = [&](int node) {
    return std::ranges::any_of(roots, [&](int root) { return tree.is_below(root, node); });
  };
  int best = -1;
  double best_score = limbs.legs.size() > 1 ? -HUGE_VAL : tree.floor + 0.5 * tree.size;
  for (const int joint : tree.body) {
    const int hub = tree.parents[joint];
    if (hub < 0 || !tree.is_joint(joint) || !tree.moves_skin[joint] || tree.part(joint) == BodyPart::tail ||
        tree.part(joint) == BodyPart::girdle || leads_to_limb(joint) || !leads_to_limb(hub) ||
        std::ranges::count(roots, hub) > 0)
      continue;
    const Nodes path = tree.longest_from(joint);
    const int head = head_on(tree, path);
    const double aside = std::abs(glm::dot(tree.places[head] - tree.places[hub], across));
    const double sag = std::max(0.0, tree.places[hub].y - tree.places[path.back()].y);
    const double score = tree.places[head].y - 2 * aside - sag -
                         std::max(0.0, 4 * tree.apart(joint, hub) - 1.2 * tree.size) +
                         (tree.part(joint) == BodyPart::neck ? tree.size : 0);
    // An eye or a fang has a twin across the middle.
    const Vec3 mirrored =
        tree.places[joint] - 2 * glm::dot(tree.places[joint] - tree.places[hub], across) * across;
    const bool has_twin = std::ranges::any_of(tree.children[hub], [&](int other) {
      return other != joint && glm::distance(tree.places[other], mirrored) < 0.5 * tree.apart(other, joint);
    });
    if (aside < 0.1 * tree.size && !has_twin && tree.hints[joint].side == 0 && score > best_score)
      std::tie(best_score, best) = std::pair(score, head);
  }
  return best;
}

/// How sure the shape and the clips are that the creature faces this way. About 1 is one clear sign.
double shape_vote(const BodyTree& tree, const Limbs& limbs, int head, const Vec3& way) {
  const auto sign = [&](const Vec3& offset, double clear) {
    return std::clamp(glm::dot(offset, way) / (clear * tree.size), -1.0, 1.0);
  };
  double vote = 0;
  for (const BranchPair& pair : limbs.legs) {
    const double each = 0.5 / static_cast<double>(limbs.legs.size());
    for (const std::size_t which : {0, 1}) {
      const FoundLimb leg = leg_on(tree, pair, which);
      const int knee = leg.end ? leg.tip : tree.parents[leg.tip];
      const Vec3 ankle = tree.places[leg.tip] + leg.end.value_or(Vec3(0));
      if (head >= 0)
        vote +=
            each * (limbs.legs.size() > 1 ? 3 : 1.5) * sign(tree.places[head] - tree.places[leg.root], 0.25);
      vote += each * 1.5 * sign(pair[which].points.back() - ankle, 0.04);
      if (limbs.legs.size() > 1 || tree.parents[knee] != leg.root) continue;
      const std::vector<Quat> rotations = turns_in_clips(tree.use, knee);
      Vec3 shin(0);
      for (const Quat& rotation : rotations)
        shin += rotation * (ankle - tree.places[knee]) / static_cast<double>(rotations.size());
      // An end that is taken from the skin leans toward the toes, so only the clips' bending counts.
      if (leg.end && leg.foot < 0 && !rotations.empty()) shin -= *leg.end;
      vote -= each * sign(shin, 0.08);
    }
  }
  for (const int child : head >= 0 ? tree.children[head] : Nodes())
    vote += 0.3 * sign(tree.places[child] - tree.places[head], 0.05) /
            static_cast<double>(tree.children[head].size());
  return vote;
}

Vec3 find_facing(const BodyTree& tree, const Limbs& limbs, const Vec3& across, Anatomy& found) {
  if (tree.use.facing) return glm::normalize(*tree.use.facing * Vec3(1, 0, 1));
  const Vec3 way = glm::cross(across, upward);  // If each pair's first limb is the left one.
  int names = limbs.arms ? (*limbs.arms)[0].side : 0;
  for (const BranchPair& pair : limbs.legs) names += pair[0].side;
  const bool lies_down = !limbs.legs.empty() && std::ranges::none_of(limbs.legs, hangs);
  const double shape = lies_down && names != 0 ? 0 : shape_vote(tree, limbs, found.head, way);
  const double vote =
      shape + std::clamp(names, -1, 1) * 1.2 + 0.02 * (way.z + 0.5 * way.x);  // glTF faces +Z.
  if (names * shape < 0 && std::abs(shape) > 0.8)
    found.doubts.push_back(
        fmt::format("The joints' names and the shape disagree on which side is left. The {} believed.",
                    vote * shape > 0 ? "shape was" : "names were"));
  if (names == 0 && std::abs(shape) < 0.3 && (found.head >= 0 || limbs.arms || !limbs.legs.empty()))
    found.doubts.emplace_back("Nothing shows which way it faces, so that is a guess.");
  return vote < 0 ? -way : way;
}

/// Where guesses on public rigs most often go wrong.
void doubt_limbs(const BodyTree& tree, const Limbs& limbs, Anatomy& found) {
  const auto is_nameless = [](const BranchPair& pair) { return pair[0].part == BodyPart::unknown; };
  const bool legs = std::ranges::any_of(limbs.legs, is_nameless);
  const bool arms = limbs.arms && is_nameless(*limbs.arms);
  if (legs || arms)
    found.doubts.push_back(fmt::format("No joint's name tells the {}, so they are judged by shape alone.",
                                       !arms  ? "legs"
                                       : legs ? "legs or the arms"
                                              : "arms"));
  if (limbs.arms && !found.arms_are_wings && limbs.legs.size() == 1) {
    const Vec3 trunk = middle_of(*limbs.arms) - middle_of(limbs.legs[0]);
    if (trunk.y < 0.5 * std::hypot(trunk.x, trunk.z))
      found.doubts.emplace_back("Its trunk lies level, so the arms may be front legs.");
  }
  for (std::size_t i = 0; i < found.legs.size(); i += 2) {
    if ((found.legs[i].foot < 0) != (found.legs[i + 1].foot < 0))
      found.doubts.push_back(
          fmt::format("Of {} and its twin, only one carries a foot.", tree.name(found.legs[i].root)));
  }
}

/// False unless the file's table has two arms and two legs.
bool read_humanoid(const BodyTree& tree, Anatomy& found) {
  const auto& table = tree.use.data->humanoid;
  const auto node = [&](const std::string& bone) { return table.contains(bone) ? table.at(bone) : -1; };
  const auto limb = [&](const std::string& side, const char* root, const char* tip) {
    return FoundLimb{.root = node(side + root), .tip = node(side + tip), .left = side == "left"};
  };
  const std::vector legs{limb("left", "UpperLeg", "Foot"), limb("right", "UpperLeg", "Foot")};
  const std::vector arms{limb("left", "UpperArm", "Hand"), limb("right", "UpperArm", "Hand")};
  for (const FoundLimb& each : {legs[0], legs[1], arms[0], arms[1]}) {
    if (each.root < 0 || each.tip <= each.root || !tree.is_below(each.tip, each.root)) return false;
  }
  std::tie(found.legs, found.arms, found.head) = std::tuple(legs, arms, node("head"));
  const Vec3 across = (tree.places[arms[0].root] - tree.places[arms[1].root]) * Vec3(1, 0, 1);
  found.forward =
      ik::direction_or(tree.use.facing.value_or(glm::cross(across, upward)) * Vec3(1, 0, 1), {0, 0, 1});
  const Vec3 leg = tree.places[legs[0].root] - tree.places[legs[0].tip];
  if (leg.y < 0.5 * glm::length(leg))
    found.doubts.emplace_back("It does not stand upright at rest, so the way that it faces is a guess.");
  return true;
}

}  // namespace

Anatomy find_anatomy(const RigUse& use) {
  const BodyTree tree = body_tree(use);
  Anatomy found{.size = tree.size};
  if (read_humanoid(tree, found)) return found;
  if (tree.figures > 1)
    found.doubts.push_back(fmt::format("The file has {} skeletons. The one under {} was set up.",
                                       tree.figures, tree.name(tree.body[0])));
  const Pairs mirrored = find_pairs(tree);
  Limbs limbs = mirrored.pairs.empty() ? Limbs() : sort_limbs(tree, mirrored.pairs, found);
  found.head = find_head(tree, limbs, mirrored.across);
  found.forward = find_facing(tree, limbs, mirrored.across, found);
  std::ranges::sort(limbs.legs, std::greater(), [&](const BranchPair& pair) {
    return glm::dot(pair[0].points[0] + pair[0].points.back(), found.forward);
  });
  const bool first_is_left = glm::dot(mirrored.across, glm::cross(upward, found.forward)) > 0;
  const auto add = [&](const BranchPair& pair, const auto& limb_on, std::vector<FoundLimb>& list) {
    for (const bool left : {true, false})
      list.emplace_back(limb_on(tree, pair, left == first_is_left ? 0 : 1)).left = left;
  };
  for (const BranchPair& pair : limbs.legs) add(pair, leg_on, found.legs);
  if (limbs.arms) add(*limbs.arms, arm_on, found.arms);
  found.arms_are_wings = limbs.arms && (*limbs.arms)[0].part == BodyPart::wing;
  doubt_limbs(tree, limbs, found);
  return found;
}

}  // namespace scene
