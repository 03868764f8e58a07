#include "play/group_body.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "play/limbs.hpp"
#include "scene/limb_shape.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// Gives a chain on the rig its limb, from its part of the body.
void describe_limb(const Assembly& assembly, const Member& member, std::span<const ik::PlacedJoint> input,
                   const ik::Carrier& carrier, const Vec3& translation, Limb& limb) {
  const int parent = assembly.joints[member.joints[0]].parent;
  limb.rest.assign(1, ik::transform_point(carrier.at_rest, translation));
  limb.stretches.clear();
  for (std::size_t j = 0; j < member.joints.size(); ++j) {
    if (j > 0) limb.rest.push_back(limb.rest.back() + assembly.joints[member.joints[j]].offset);
    if (!assembly.stretches.empty()) limb.stretches.push_back(assembly.stretches[member.joints[j]]);
  }
  limb.to_world = carrier.posed * glm::inverse(carrier.at_rest);
  limb.turn = parent < 0 ? assembly.rotation : input[parent].frame;
  limb.input = take_pose(member, assembly.input, input);
  limb.origin = limb.input.joints[0];
}

}  // namespace

Assembly assemble_plain(const Group& group, const ChainIndex& index, Frame& frame) {
  const World& world = *frame.world;
  Assembly assembly;
  if (std::ranges::count_if(group, [&](std::size_t chain) { return !world.chains[chain].attach; }) > 1) {
    // A loop has tied together chains that stand on roots of their own.
    assembly.origin = frame.chains[group[0]].limb.origin;
    assembly.joints.push_back({.type = ik::Fixed{}});
    assembly.input.emplace_back();
  }
  for (const std::size_t i : group) {
    Limb& limb = frame.chains[i].limb;
    const auto& attach = world.chains[i].attach;
    if (!attach) {
      add_limb(assembly, limb);
      continue;
    }
    const std::size_t trunk = index[attach->chain];
    const Limb& carrier = frame.chains[trunk].limb;
    limb.rest[0] = carrier.rest[attach->joint];
    limb.origin = carrier.input.joints[attach->joint];
    limb.input.rotations[0] = whole_turn(carrier, carrier.input, attach->joint);
    limb.types[0] = ik::Fixed{};
    place_joints(limb, limb.input);
    add_limb(assembly, limb,
             assembly.members[std::ranges::lower_bound(group, trunk) - group.begin()].joints[attach->joint]);
  }
  return assembly;
}

ik::Cut cut_rig(const Group& group, const ik::Skeleton& skeleton, const Frame& frame) {
  int root = frame.chains[group[0]].limb.nodes[0];
  std::vector<int> tips;
  for (const std::size_t i : group) {
    root = scene::common_ancestor(skeleton, root, frame.chains[i].limb.nodes[0]);
    tips.push_back(frame.chains[i].limb.nodes.back());
  }
  ik::Cut cut = ik::cut_body(skeleton, root, tips);
  ik::read_pose(skeleton, frame.locals, cut);
  return cut;
}

Assembly assemble_rig(const Group& group, const ik::Cut& cut, const ik::Skeleton& skeleton, Frame& frame) {
  Assembly assembly{.joints = cut.joints, .origin = cut.origin, .rotation = cut.rotation, .input = cut.input};
  if (!cut.is_rigid) assembly.stretches = cut.stretches;
  for (ik::Joint& joint : assembly.joints) joint.type = ik::Fixed{};
  for (const std::size_t i : group) {
    Member& member = assembly.members.emplace_back();
    for (const int node : frame.chains[i].limb.nodes) member.joints.push_back(cut.joint_of(node));
    for (std::size_t j = 0; j + 1 < member.joints.size(); ++j)
      assembly.joints[member.joints[j]].type = ik::Free{};
  }
  // A tip's own rotation is the clip's. The line of sight is carried by the last bone, as on any chain.
  std::vector<bool> is_parent(assembly.joints.size());
  for (std::size_t j = 1; j < assembly.joints.size(); ++j) is_parent[assembly.joints[j].parent] = true;
  for (std::size_t j = 0; j < assembly.joints.size(); ++j)
    assembly.input[j] = is_parent[j] ? assembly.input[j] : ik::JointPose{};

  for (std::size_t m = 0; m < group.size(); ++m) {
    // So a tip that another chain turns gets a twin that does not turn, to look from.
    const Chain& chain = frame.world->chains[group[m]];
    int& tip = assembly.members[m].joints.back();
    if (!is_parent[tip] || !(looks(chain) || chain.aim)) continue;
    if (!assembly.stretches.empty()) assembly.stretches.push_back(cut.stretches[tip]);
    assembly.joints.push_back({cut.joints[tip].parent, cut.joints[tip].offset, ik::Fixed{}});
    assembly.input.emplace_back();
    tip = static_cast<int>(assembly.joints.size()) - 1;
  }

  const std::vector<ik::PlacedJoint> input = place(assembly, assembly.input);
  for (std::size_t m = group.size(); m-- > 0;) {
    const Chain& chain = frame.world->chains[group[m]];
    const Member& member = assembly.members[m];
    Limb& limb = frame.chains[group[m]].limb;
    describe_limb(assembly, member, input, ik::carrier_of(skeleton, frame.locals, limb.nodes[0]),
                  frame.locals[limb.nodes[0]].translation, limb);
    limb.types = types_of(chain.tuning, limb.nodes.size() - 1);
    limb.over_clip = hinges_over_clip(chain.tuning);
    for (const int joint : limb.over_clip) assembly.over_clip.push_back(member.joints[joint]);
    if (!ik::is_engine(chain.tuning.variant)) {
      for (const std::size_t j : scene::twist_joints(*frame.world->rig, chain))
        limb.types[j] = assembly.joints[member.joints[j]].type = ik::Fixed{};
    }
    for (std::size_t j = 0; j < limb.types.size(); ++j) {
      if (!limit_of(chain.tuning, j)) continue;
      assembly.joints[member.joints[j]].type = limb.types[j];
      assembly.joints[member.joints[j]].bone = rest_bone(limb, j);
    }
  }
  return assembly;
}

bool limit_was_overruled(const Assembly& assembly, const Group& group, std::size_t member,
                         const World& world) {
  const Chain& chain = world.chains[group[member]];
  if (!on_rig(chain)) return chain.attach && limit_of(chain.tuning, 0);
  const std::vector<int>& joints = assembly.members[member].joints;
  for (std::size_t j = 0; j + 1 < joints.size(); ++j) {
    const Limit* own = limit_of(chain.tuning, j);
    for (std::size_t earlier = 0; own && earlier < member; ++earlier) {
      const std::vector<int>& others = assembly.members[earlier].joints;
      const auto k = static_cast<std::size_t>(std::ranges::find(others, joints[j]) - others.begin());
      const Limit* other = limit_of(world.chains[group[earlier]].tuning, k);
      if (!other) continue;
      const bool on_bone = own->type == LimitType::cone || own->type == LimitType::swing_twist;
      if (*other != *own || (on_bone && others[k + 1] != joints[j + 1])) return true;
      break;
    }
  }
  return false;
}

}  // namespace play
