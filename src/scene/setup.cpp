#include "scene/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/anatomy.hpp"
#include "scene/clip_fit.hpp"
#include "scene/limb_shape.hpp"
#include "scene/names.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"

namespace scene {
namespace {

Vec3 to_tenth_mm(const Vec3& v) { return glm::round(v * 1e4) / 1e4 + 0.0; }

/// Where no clip bends a limb, knees point forward and elbows back.
void give_hinge(const RigUse& use, const Vec3& forward, bool is_leg, Chain& chain) {
  const std::optional<std::size_t> elbow = elbow_of(use, chain, {});
  if (!elbow) return;
  chain.tuning.solver = ik::Solver::two_bone;
  chain.tuning.limits.assign(rest_points(use, chain).size() - 1, std::nullopt);
  chain.tuning.limits[*elbow] = fit_elbow(use, chain, *elbow, is_leg ? forward : -forward);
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
  if (rig::parent_joint(*use.data, limb.tip) == limb.root) set_end(use, chain, true);
  if (limb.foot >= 0) chain.carries = nodes[limb.foot].name;
  give_hinge(use, anatomy.forward, is_leg, chain);
  chain.plant = is_leg;
  chain.tuning.free_root = !is_leg;
  return chain;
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
    give_hinge(use, anatomy.forward, hangs_down && std::ranges::none_of(anatomy.arms, is_this), chain);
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

void look_ahead(const RigUse& use, Chain& chain) {
  const Bounds bounds = rig_bounds({.scale = use.scale, .data = use.data}, 0);
  const double height = std::max(0.01, bounds.high.y - bounds.low.y);
  chain.forward = to_tenth_mm(find_anatomy(use).forward);
  // The end is between the eyes. With it the head itself is the chain's last bone.
  chain.end = to_tenth_mm((chain.forward + Vec3(0, 1, 0)) * (0.05 * height));
  chain.target = {.motion =
                      Follow{chain.tip, *chain.end + chain.forward * std::ceil(20 * height) / 64.0, true}};
  chain.tuning.solver = ik::Solver::look_at;
  chain.tuning.limits.clear();
  chain.keep_rotation = false;
  chain.rotation.reset();
  chain.swivel.reset();
}

std::vector<std::string> set_up(World& world) {
  const RigUse& use = *world.rig;
  const Anatomy anatomy = find_anatomy(use);
  std::vector<Chain> made;
  for (std::size_t i = 0; i < anatomy.legs.size(); ++i)
    made.push_back(limb_chain(use, anatomy, anatomy.legs[i], leg_name(anatomy, i), true));
  for (const FoundLimb& arm : anatomy.arms)
    made.push_back(limb_chain(use, anatomy, arm, arm.left ? "left-arm" : "right-arm", false));
  if (anatomy.head >= 0) {
    const auto& nodes = use.data->skeleton.nodes;
    Chain& head =
        made.emplace_back(following_chain("head", nodes[anatomy.neck].name, nodes[anatomy.head].name));
    look_ahead(use, head);
    // A neck that the arms hang from is the chest, and stays as it is.
    const auto hangs_from_neck = [&](const Chain& limb) {
      return &limb != &head &&
             is_at_or_below(use.data->skeleton, rig::find_joint(*use.data, limb.root), anatomy.neck);
    };
    head.tuning.limits.resize(rest_points(use, head).size() - 1);
    if (std::ranges::any_of(made, hangs_from_neck)) head.tuning.limits[0] = Limit{.type = LimitType::fixed};
  }
  for (Chain& chain : made) {
    if (std::ranges::any_of(world.chains, [&](const Chain& other) { return other.tip == chain.tip; }))
      continue;
    chain.name = unused_name(world, chain.name);
    world.chains.push_back(std::move(chain));
  }

  std::vector<std::string> missing;
  if (anatomy.legs.empty())
    missing.emplace_back("No legs were found: no two matching branches reach the floor.");
  if (anatomy.arms.empty() && anatomy.legs.size() <= 2)
    missing.emplace_back("No arms were found: no two matching branches have two long bones each.");
  if (anatomy.head < 0) missing.emplace_back("No head was found above the limbs.");
  return missing;
}

void fit_duration(World& world) {
  const double lap = world.rig->clip.empty() ? 0 : rig::find_clip(*world.rig->data, world.rig->clip).duration;
  if (lap > 0.01) world.duration = std::min(600.0, lap * std::ceil(4 / lap));
}

}  // namespace scene
