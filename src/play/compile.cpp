#include "play/compile.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/rigging.hpp"

namespace play {
namespace {

int node_named(const World& world, const std::string& name) {
  return name.empty() ? -1 : rig::find_joint(*world.rig->data, name);
}

/// Gives the skeleton a node for an end beyond a chain's tip, and returns it.
int add_end(const Chain& chain, int tip, CompiledWorld& compiled) {
  const ik::Mat3 axes(ik::carrier_of(compiled.at_rest[tip], ik::Mat4(1)).at_rest);
  const ik::Transform& end =
      compiled.ends.emplace_back(ik::Transform{glm::inverse(axes) * chain.end.value_or(Vec3(0))});
  compiled.skeleton.nodes.push_back({.parent = tip, .rest = end});
  return static_cast<int>(compiled.skeleton.nodes.size()) - 1;
}

ChainNodes nodes_of(const World& world, const Chain& chain, CompiledWorld& compiled) {
  ChainNodes nodes;
  if (const auto* follow = chain.target.as<scene::Follow>()) nodes.target = node_named(world, follow->joint);
  if (const auto* ride = chain.target.as<scene::Ride>()) nodes.target = node_named(world, ride->joint);
  if (!on_rig(chain)) return nodes;
  nodes.limb = limb_nodes(*world.rig->data, chain);
  nodes.hand = chain.carries.empty() ? nodes.limb.back() : node_named(world, chain.carries);
  if (has_end(*world.rig->data, chain)) nodes.limb.push_back(add_end(chain, nodes.limb.back(), compiled));
  for (std::size_t bone = 0; bone < chain.stretch.size(); ++bone)
    compiled.skeleton.nodes[nodes.limb[bone + 1]].rest.translation *= chain.stretch[bone];
  return nodes;
}

/// The highest joint above this one from which the skeleton branches, or else the topmost.
int highest_hub(const rig::Rig& rig, int joint) {
  int hub = scene::top_joint(rig, joint);
  for (int above = rig::parent_joint(rig, joint); above >= 0; above = rig::parent_joint(rig, above)) {
    if (std::ranges::count(rig.joints, above, [&](int other) { return rig::parent_joint(rig, other); }) > 1)
      hub = above;
  }
  return hub;
}

int find_pelvis(const World& world, const CompiledWorld& compiled) {
  const rig::Rig& rig = *world.rig->data;
  const bool has_legs = std::ranges::any_of(world.chains, &Chain::plant);
  std::optional<int> pelvis;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    if (!on_rig(chain) || !(chain.plant || chain.tuning.free_root)) continue;
    const int root = compiled.chains[i].limb[0];
    const int above = has_legs ? rig::parent_joint(rig, root) : highest_hub(rig, root);
    if (above >= 0 && above != root)
      pelvis = scene::common_ancestor(rig.skeleton, pelvis.value_or(above), above);
  }
  return pelvis.value_or(-1);
}

void find_torso(const World& world, CompiledWorld& compiled) {
  const int pelvis = compiled.pelvis;
  std::set<int> joints;
  for (std::size_t i = 0; i < world.chains.size() && pelvis >= 0; ++i) {
    const Chain& chain = world.chains[i];
    ChainNodes& nodes = compiled.chains[i];
    nodes.pulls_body = on_rig(chain) && chain.tuning.free_root &&
                       takes(chain.tuning, ik::Feature::free_root) && nodes.limb[0] != pelvis &&
                       scene::is_at_or_below(compiled.skeleton, nodes.limb[0], pelvis);
    if (!nodes.pulls_body) continue;
    joints.insert(pelvis);
    for (int node = nodes.limb[0]; (node = rig::parent_joint(*world.rig->data, node)) > pelvis;)
      joints.insert(node);
  }
  compiled.torso.assign(joints.begin(), joints.end());
}

}  // namespace

CompiledWorld compile(const KeyedWorld& played) {
  const World& world = *played;
  CompiledWorld compiled{played.source(), ChainIndex(*played.source())};
  if (!world.rig) {
    compiled.chains.resize(world.chains.size());
    compiled.prop_nodes.assign(world.props.size(), -1);
    return compiled;
  }
  compiled.skeleton = scaled_skeleton(*world.rig);
  const auto place_rest = [&] {
    compiled.at_rest = ik::world_matrices(compiled.skeleton, ik::rest_locals(compiled.skeleton));
  };
  place_rest();
  for (const Chain& chain : world.chains) compiled.chains.push_back(nodes_of(world, chain, compiled));
  place_rest();
  for (const scene::Prop& prop : world.props) compiled.prop_nodes.push_back(node_named(world, prop.joint));
  compiled.pelvis = find_pelvis(world, compiled);
  find_torso(world, compiled);
  return compiled;
}

}  // namespace play
