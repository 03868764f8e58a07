#include "scene/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/error.hpp"
#include "scene/anatomy.hpp"
#include "scene/clip_fit.hpp"
#include "scene/limb_shape.hpp"
#include "scene/names.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"

namespace scene {
namespace {

Vec3 to_tenth_mm(const Vec3& v) { return glm::round(v * 1e4) / 1e4 + 0.0; }

/// Where no clip bends a limb, knees point forward and elbows back. A limb of more bones is left to `robust`.
void give_hinge(const RigUse& use, const Anatomy& anatomy, bool is_leg, Chain& chain) {
  const std::optional<std::size_t> elbow = elbow_of(use, chain, {});
  chain.tuning.solver = elbow ? ik::Solver::two_bone : ik::Solver::robust;
  if (!elbow) {
    chain.tuning.iterations = 30;
    return;
  }
  chain.tuning.limits.assign(rest_points(use, chain).size() - 1, std::nullopt);
  chain.tuning.limits[*elbow] = fit_elbow(use, chain, *elbow, is_leg ? anatomy.forward : -anatomy.forward,
                                          is_leg && anatomy.legs.size() <= 2);
  chain.swivel = 0;
}

Chain following_chain(std::string name, const std::string& root, const std::string& tip) {
  return {.name = std::move(name),
          .kind = ChainKind::on_rig,
          .root = root,
          .tip = tip,
          .target = {.motion = Follow{tip}},
          .keep_rotation = true,
          .tuning = {.warm_start = false}};
}

Chain limb_chain(const RigUse& use, const Anatomy& anatomy, const FoundLimb& limb, std::string name,
                 bool is_leg) {
  const auto& nodes = use.data->skeleton.nodes;
  Chain chain = following_chain(std::move(name), nodes[limb.root].name, nodes[limb.tip].name);
  if (limb.end) {
    chain.end = to_tenth_mm(*limb.end);
    chain.target.motion = Follow{chain.tip, *chain.end, true};
    chain.keep_rotation = false;
  }
  if (limb.foot >= 0) chain.carries = nodes[limb.foot].name;
  give_hinge(use, anatomy, is_leg, chain);
  chain.plant = is_leg;
  chain.tuning.free_root = !is_leg;
  return chain;
}

void aim_ahead(const RigUse& use, const Anatomy& anatomy, Chain& chain) {
  const double size = std::max(0.01, anatomy.size);
  chain.forward = to_tenth_mm(anatomy.forward);
  chain.up = Vec3(0, 1, 0);
  // The end is between the eyes. With it the head itself is the chain's last bone.
  chain.end = to_tenth_mm((chain.forward + *chain.up) * (0.05 * size));
  chain.target = {.motion =
                      Follow{chain.tip, *chain.end + chain.forward * std::ceil(20 * size) / 64.0, true}};
  chain.trust_clip = true;
  chain.keep_rotation = chain.plant = chain.tuning.free_root = false;
  chain.rotation.reset();
  chain.swivel.reset();
  chain.tuning.solver = ik::Solver::look_at;
  chain.tuning.iterations = 30;
  chain.tuning.max_speed = 360;
  // In all, a neck turns about 80° each way.
  const std::size_t bones = rest_points(use, chain).size() - 1;
  const double each = std::min(60.0, std::round(70.0 / static_cast<double>(bones)));
  chain.tuning.limits.assign(bones, Limit{.type = LimitType::swing_twist,
                                          .axis = to_tenth_mm(glm::cross(*chain.up, chain.forward)),
                                          .min = -each,
                                          .max = each,
                                          .swing = each,
                                          .side_swing = each});
}

/// The topmost joint, or one that limbs hang from, is no neck, and is left out.
Chain head_chain(const RigUse& use, const Anatomy& anatomy) {
  const rig::Rig& rig = *use.data;
  int root = rig::parent_joint(rig, anatomy.head);
  if (root < 0 || rig::parent_joint(rig, root) < 0) root = anatomy.head;
  for (const auto* limbs : {&anatomy.legs, &anatomy.arms}) {
    for (const FoundLimb& limb : *limbs) {
      if (is_at_or_below(rig.skeleton, limb.root, root)) root = anatomy.head;
    }
  }
  Chain head = following_chain("head", rig.skeleton.nodes[root].name, rig.skeleton.nodes[anatomy.head].name);
  aim_ahead(use, anatomy, head);
  return head;
}

std::string leg_name(const Anatomy& anatomy, std::size_t leg) {
  const std::string_view side = anatomy.legs[leg].left ? "left" : "right";
  if (anatomy.legs.size() == 2) return fmt::format("{}-leg", side);
  if (anatomy.legs.size() == 4) return fmt::format("{}-{}-leg", side, leg < 2 ? "front" : "hind");
  return fmt::format("{}-leg-{}", side, leg / 2 + 1);
}

}  // namespace

Chain chain_on_rig(const World& world, const std::string& root, const std::string& tip) {
  const RigUse& use = *world.rig;
  if (rig::is_robot(*use.data)) {
    Chain arm = arm_of(use, rig::find_joint(*use.data, root), rig::find_joint(*use.data, tip));
    limb_nodes(*use.data, arm);
    arm.name = unused_name(world, arm.name);
    return arm;
  }
  Chain chain = following_chain(unused_name(world, tip), root, tip);
  const std::vector<int> nodes = limb_nodes(*use.data, chain);
  const Anatomy anatomy = find_anatomy(use);
  const auto is_this = [&](const FoundLimb& limb) {
    return limb.root == nodes[0] && limb.tip == nodes.back();
  };
  if (nodes.size() - twist_joints(use, chain).size() == 3 || std::ranges::any_of(anatomy.legs, is_this) ||
      std::ranges::any_of(anatomy.arms, is_this)) {
    const std::vector<Vec3> points = rest_points(use, chain);
    const bool hangs_down = ik::direction_or(points.back() - points[0], Vec3(0)).y < -0.8;
    give_hinge(use, anatomy, hangs_down && std::ranges::none_of(anatomy.arms, is_this), chain);
  }
  return chain;
}

void set_end(const RigUse& use, Chain& chain, bool has_end) {
  const Vec3 before = chain.end.value_or(Vec3(0));
  chain.end = has_end ? std::optional(to_tenth_mm(visible_end(use, rig::find_joint(*use.data, chain.tip))))
                      : std::nullopt;
  if (auto* follow = chain.target.as<Follow>(); follow && follow->joint == chain.tip) {
    follow->offset += chain.end.value_or(Vec3(0)) - before;
    follow->turns = has_end;
  }
  chain.keep_rotation = !has_end;
  chain.rotation.reset();
  chain.carries.clear();
  if (!has_end && chain.swivel && chain.tuning.solver == ik::Solver::fabrik) {
    chain.tuning.solver = ik::Solver::two_bone;
  } else if (chain.tuning.solver == ik::Solver::two_bone) {
    chain.tuning.solver = ik::Solver::fabrik;
  }
}

void look_ahead(const RigUse& use, Chain& chain) { aim_ahead(use, find_anatomy(use), chain); }

std::optional<Role> role_of(const Chain& chain) {
  if (!on_character(chain)) return std::nullopt;
  if (looks(chain)) return Role::head;
  if (chain.plant) return Role::leg;
  return chain.tuning.free_root ? std::optional(Role::arm) : std::nullopt;
}

Chain in_role(const RigUse& use, const Chain& chain, Role role) {
  const Anatomy anatomy = find_anatomy(use);
  if (role == Role::head) {
    Chain head = following_chain("head", chain.root, chain.tip);
    aim_ahead(use, anatomy, head);
    return head;
  }
  const rig::Rig& rig = *use.data;
  FoundLimb limb{rig::find_joint(rig, chain.root), rig::find_joint(rig, chain.tip),
                 looks(chain) ? std::nullopt : chain.end,
                 chain.carries.empty() ? -1 : rig::find_joint(rig, chain.carries)};
  if (limb.root == limb.tip) base::fail("a limb needs two joints or more");
  if (!limb.end && rig::parent_joint(rig, limb.tip) == limb.root) limb.end = visible_end(use, limb.tip);
  const std::vector<Vec3> places = rest_places(use);
  const bool left = glm::dot(places[limb.tip] - places[top_joint(rig, limb.root)],
                             glm::cross(Vec3(0, 1, 0), anatomy.forward)) > 0;
  return limb_chain(use, anatomy, limb,
                    fmt::format("{}-{}", left ? "left" : "right", role == Role::leg ? "leg" : "arm"),
                    role == Role::leg);
}

void flip_facing(World& world) {
  RigUse& use = *world.rig;
  use.facing = to_tenth_mm(-find_anatomy(use).forward);
  for (Chain& chain : world.chains) {
    const std::optional<Role> role = role_of(chain);
    if (!role) continue;
    const Chain turned = in_role(use, chain, *role);
    if (role == Role::head) {
      std::tie(chain.forward, chain.end) = std::tie(turned.forward, turned.end);
      if (chain.target.as<Follow>()) chain.target.motion = turned.target.motion;
    }
    for (std::size_t j = 0; j < std::min(turned.tuning.limits.size(), chain.tuning.limits.size()); ++j) {
      if (turned.tuning.limits[j] && role != Role::head) chain.tuning.limits[j] = turned.tuning.limits[j];
    }
  }
}

std::vector<std::string> set_up(World& world) {
  RigUse& use = *world.rig;
  const Anatomy anatomy = find_anatomy(use);
  use.facing = to_tenth_mm(anatomy.forward);
  std::vector<Chain> made;
  for (std::size_t i = 0; i < anatomy.legs.size(); ++i)
    made.push_back(limb_chain(use, anatomy, anatomy.legs[i], leg_name(anatomy, i), true));
  for (const FoundLimb& arm : anatomy.arms)
    made.push_back(limb_chain(
        use, anatomy, arm,
        fmt::format("{}-{}", arm.left ? "left" : "right", anatomy.arms_are_wings ? "wing" : "arm"), false));
  if (anatomy.head >= 0) made.push_back(head_chain(use, anatomy));
  for (Chain& chain : made) {
    if (std::ranges::any_of(world.chains, [&](const Chain& other) { return other.tip == chain.tip; }))
      continue;
    chain.name = unused_name(world, chain.name);
    world.chains.push_back(std::move(chain));
  }

  std::vector<std::string> missing;
  if (anatomy.legs.empty())
    missing.emplace_back(
        "No legs were found: no two matching branches of two bones or more reach the floor.");
  if (anatomy.arms.empty() && anatomy.legs.size() <= 2)
    missing.emplace_back("No arms were found: no two matching branches have two long bones each.");
  if (anatomy.head < 0) missing.emplace_back("No head was found above the limbs.");
  missing.insert(missing.end(), anatomy.doubts.begin(), anatomy.doubts.end());
  return missing;
}

void fit_duration(World& world) {
  const double lap = world.rig->clip.empty() ? 0 : rig::find_clip(*world.rig->data, world.rig->clip).duration;
  if (lap > 0.01) world.duration = std::min(600.0, lap * std::ceil(4 / lap));
}

}  // namespace scene
