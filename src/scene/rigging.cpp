#include "scene/rigging.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "base/error.hpp"
#include "rig/character.hpp"
#include "rig/skin.hpp"
#include "scene/names.hpp"

namespace scene {
namespace {

/// The elbow's offset from the line between root and tip, in the limb's rest-pose coordinates.
Vec3 bend_of(const ik::Limb& limb) {
  const auto& joints = limb.input.joints;
  const Vec3 axis = ik::direction_or(joints.back() - joints[0], {1, 0, 0});
  const Vec3 upper = joints[1] - joints[0];
  return ik::across(upper, axis);
}

/// Where a limb bends. One that is nearly straight at rest is asked how the clips bend it, and failing that
/// bends as people's limbs do when they face +Z: knees forward, elbows back.
Vec3 pole_for(const RigUse& use, int root, int tip) {
  const ik::Skeleton skeleton = scaled_skeleton(use);
  const ik::Limb rest = ik::cut_limb(skeleton, ik::rest_locals(skeleton), root, tip);
  const double length = ik::reach(rest.chain).outer;
  const double clear_bend = 0.05 * length;
  Vec3 bend = bend_of(rest);
  if (glm::length(bend) < clear_bend) {
    constexpr int samples = 16;
    for (const rig::Clip& clip : use.data->clips) {
      for (int i = 0; i < samples; ++i) {
        bend += bend_of(
            ik::cut_limb(skeleton, rig::sample(*use.data, clip, clip.duration * i / samples), root, tip));
      }
    }
  }
  const auto& joints = rest.chain.rest;
  if (glm::length(bend) < clear_bend) {
    const Vec3 axis = ik::direction_or(joints.back() - joints[0], {1, 0, 0});
    const Vec3 guess{0, 0, axis.y < -0.8 ? 1 : -1};
    bend = ik::direction_or(ik::across(guess, axis), ik::perpendicular(axis));
  }
  return joints[1] + ik::direction_or(bend, {0, 0, 1}) * length;
}

}  // namespace

std::shared_ptr<const rig::Rig> load_built_in_rig(const std::string& file) {
  if (file != builtin_rig) base::fail("{}: no file can be opened here", file);
  return std::make_shared<rig::Rig>(rig::make_character());
}

std::vector<int> limb_nodes(const rig::Rig& rig, const Chain& chain) {
  const int root = rig::find_joint(rig, chain.root);
  std::vector<int> nodes{rig::find_joint(rig, chain.tip)};
  if (nodes[0] == root) base::fail("the tip \"{}\" is the root itself; choose a joint below it", chain.tip);
  while (nodes.back() != root) {
    nodes.push_back(rig.skeleton.nodes[nodes.back()].parent);
    if (nodes.back() < 0) base::fail("the tip \"{}\" is not below the root \"{}\"", chain.tip, chain.root);
  }
  std::reverse(nodes.begin(), nodes.end());
  return nodes;
}

int common_ancestor(const ik::Skeleton& skeleton, int a, int b) {
  while (a != b && a >= 0 && b >= 0) {
    int& later = a > b ? a : b;
    later = skeleton.nodes[later].parent;
  }
  return a == b ? a : -1;
}

ik::Skeleton scaled_skeleton(const RigUse& use) {
  ik::Skeleton skeleton = use.data->skeleton;
  ik::Mat4 scale(use.scale);
  scale[3][3] = 1;
  skeleton.placement = scale * skeleton.placement;
  return skeleton;
}

std::vector<ik::Transform> clip_locals(const RigUse& use, double time) {
  if (use.clip.empty()) return ik::rest_locals(use.data->skeleton);
  return rig::sample(*use.data, rig::find_clip(*use.data, use.clip), time);
}

Bounds rig_bounds(const RigUse& use, double time) {
  const auto matrices = ik::world_matrices(scaled_skeleton(use), clip_locals(use, time));
  Bounds bounds{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};
  const auto add = [&](const Vec3& point) {
    bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  };
  for (const int joint : use.data->joints) add(matrices[joint][3]);
  for (const rig::Mesh& mesh : use.data->meshes) {
    for (const rig::PosedVertex& vertex : rig::pose_mesh(mesh, matrices)) add(vertex.position);
  }
  return bounds;
}

std::optional<double> suggested_scale(const RigUse& use) {
  const Bounds bounds = rig_bounds(use, 0);
  const Vec3 size = bounds.high - bounds.low;
  const double metres = std::max({size.x, size.y, size.z});
  if (metres == 0 || (metres > 0.1 && metres < 10)) return std::nullopt;
  // The unit that brings it nearest to a person's height; 0.0564 m is that of common motion capture files.
  constexpr double units[]{0.001, 0.01, 0.0254, 0.0564, 0.1, 1, 10, 100, 1000};
  return std::ranges::min(units, {},
                          [&](double unit) { return std::abs(std::log(metres / use.scale * unit / 1.7)); });
}

Chain chain_on_rig(const World& world, const std::string& root, const std::string& tip) {
  Chain chain{.name = unused_name(world, tip), .kind = ChainKind::on_rig, .root = root, .tip = tip};
  const std::vector<int> nodes = limb_nodes(*world.rig->data, chain);
  chain.target.motion = Follow{tip};
  if (nodes.size() == 3) {
    chain.tuning.solver = ik::Solver::two_bone;
    chain.pole = pole_for(*world.rig, nodes.front(), nodes.back());
    chain.pole_rides = true;
  }
  return chain;
}

}  // namespace scene
