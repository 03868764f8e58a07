#include "play/group_body.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "play/compile.hpp"
#include "play/goals.hpp"
#include "play/limbs.hpp"
#include "play/mistakes.hpp"
#include "play/posing.hpp"
#include "rig/robot.hpp"
#include "scene/limb_shape.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// The lead's solver if it can take every member's target, and otherwise `robust`. On a rig no chain is
/// another's branch, so each keeps its own tolerance, and the group has the largest of their budgets. Any
/// group has the least of their speeds.
void choose_tuning(GroupFrame& solved, const World& world) {
  const Group& group = solved.chains;
  Tuning& tuning = solved.tuning = tuning_with_mistake(world.chains[group[0]]);
  ik::Feature needed = group.size() > 1 ? ik::Feature::branches : ik::Feature::none;
  for (const std::size_t i : group) {
    const Chain& chain = world.chains[i];
    needed = needed | (closes_loop(chain) ? ik::Feature::loop
                       : looks(chain)     ? ik::Feature::aim
                                          : ik::Feature::position);
    if (on_rig(chain)) tuning.iterations = std::max(tuning.iterations, chain.tuning.iterations);
    if (const auto& speed = chain.tuning.max_speed)
      tuning.max_speed = std::min(*speed, tuning.max_speed.value_or(*speed));
  }
  if (!takes(tuning, needed)) tuning.solver = ik::Solver::robust;
}

std::size_t member_of(const GroupFrame& group, std::size_t chain) {
  return std::ranges::lower_bound(group.chains, chain) - group.chains.begin();
}

/// From chains that are given by their joints.
void assemble_plain(GroupFrame& group, const Frame& frame) {
  const World& world = *frame.world;
  Assembly& assembly = group.assembly;
  if (std::ranges::count_if(group.chains, [&](std::size_t chain) { return !world.chains[chain].attach; }) >
      1) {
    // A loop has tied together chains that stand on roots of their own.
    assembly.joints.push_back({.type = ik::Fixed{}});
    assembly.input.emplace_back();
  }
  for (const std::size_t i : group.chains) {
    const auto& attach = world.chains[i].attach;
    add_limb(assembly, frame.chains[i].limb,
             attach ? std::optional(assembly.members[member_of(group, frame.compiled->index[attach->chain])]
                                        .joints[attach->joint])
                    : std::nullopt);
  }
}

/// Where two chains give one joint a value, the first has its way.
void read_values(GroupFrame& group, const World& world) {
  Assembly& assembly = group.assembly;
  for (std::size_t m = group.chains.size(); m-- > 0;) {
    const Chain& chain = world.chains[group.chains[m]];
    if (!is_robot(chain) && chain.values.empty()) continue;
    for (const auto& [joint, pose] : valued_input(chain))
      assembly.input[assembly.members[m].joints[joint]] = pose;
  }
  for (std::size_t j = 0; j < assembly.joints.size() && group.cut; ++j) {
    const auto& [leader, multiplier, offset] = assembly.joints[j].mimic;
    if (leader >= 0)
      assembly.input[j] = ik::pose_at(
          assembly.joints[j].type,
          ik::value_of(assembly.joints[leader].type, assembly.input[leader]) * multiplier + offset);
  }
}

/// A branch's input pose is seated on its trunk's.
void read_plain_input(GroupFrame& group, Frame& frame) {
  Assembly& assembly = group.assembly;
  const Limb& first = frame.chains[group.chains[0]].limb;
  assembly.origin = first.origin;
  if (assembly.members[0].joints[0] == 0) assembly.rotation = first.turn;
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    Limb& limb = frame.chains[group.chains[m]].limb;
    const Member& member = assembly.members[m];
    if (const auto& attach = frame.world->chains[group.chains[m]].attach) {
      const Limb& trunk = frame.chains[frame.compiled->index[attach->chain]].limb;
      limb.rest[0] = trunk.rest[attach->joint];
      limb.origin = trunk.input.joints[attach->joint];
      limb.input.rotations[0] = whole_turn(trunk, trunk.input, attach->joint);
      limb.types[0] = ik::Fixed{};
      place_joints(limb, limb.input);
      assembly.joints[member.joints[1]].offset = rest_bone(limb, 0);
    } else {
      assembly.joints[member.joints[0]].offset = limb.origin - assembly.origin;
    }
    for (std::size_t j = member.owns_root ? 0 : 1; j < limb.input.rotations.size(); ++j)
      assembly.input[member.joints[j]] = {limb.input.rotations[j]};
  }
  read_values(group, *frame.world);
}

/// Gives each joint of the rig's body its type. Where two chains put a limit on one joint, the first has its
/// way.
void limit_rig_joints(GroupFrame& group, Frame& frame) {
  Assembly& assembly = group.assembly;
  for (ik::Joint& joint : assembly.joints) joint.type = ik::Fixed{};
  for (const Member& member : assembly.members) {
    for (std::size_t j = 0; j + 1 < member.joints.size(); ++j)
      assembly.joints[member.joints[j]].type = ik::Free{};
  }
  for (std::size_t m = group.chains.size(); m-- > 0;) {
    const Chain& chain = frame.world->chains[group.chains[m]];
    Limb& limb = frame.chains[group.chains[m]].limb;
    const auto joint = [&](std::size_t j) -> ik::Joint& {
      return assembly.joints[assembly.members[m].joints[j]];
    };
    limb.types = types_of(chain.tuning, limb.nodes.size() - 1);
    limb.stiffness = chain.tuning.stiffness;
    if (!ik::is_engine(chain.tuning.variant)) {
      for (const std::size_t j : scene::twist_joints(*frame.world->rig, chain))
        limb.types[j] = joint(j).type = ik::Fixed{};
    }
    for (std::size_t j = 0; j < limb.types.size(); ++j) {
      // A robot's root link is not that chain's to fix.
      const bool is_others = j == 0 && is_robot(chain) && ik::has_value(joint(j).type);
      if (limit_of(chain.tuning, j) && !is_others) joint(j).type = limb.types[j];
      if (j < limb.stiffness.size()) joint(j).stiffness = std::max(joint(j).stiffness, limb.stiffness[j]);
    }
  }
}

/// Of the joints that are geared together, the first in the body leads.
void gear_robot_joints(GroupFrame& group, Frame& frame) {
  const scene::RigUse& use = *frame.world->rig;
  std::vector<ik::Joint>& joints = group.assembly.joints;
  const std::vector<int>& nodes = group.cut->nodes;
  const auto unit_of = [&](std::size_t j) {
    return std::holds_alternative<ik::Slide>(joints[j].type) ? use.scale : 1;
  };
  for (std::size_t j = 0; j < joints.size(); ++j) {
    for (std::size_t leader = 0; leader < j && joints[j].mimic.joint < 0 && ik::has_value(joints[j].type);
         ++leader) {
      const auto gear = ik::has_value(joints[leader].type) ? rig::gearing(*use.data, nodes[j], nodes[leader])
                                                           : std::nullopt;
      if (gear)
        joints[j].mimic = {static_cast<int>(leader), gear->multiplier * unit_of(j) / unit_of(leader),
                           gear->offset * unit_of(j)};
    }
  }
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    const std::vector<int>& own = group.assembly.members[m].joints;
    std::vector<ik::Mimic>& mimics = frame.chains[group.chains[m]].limb.mimics = {};
    for (std::size_t j = 0; j + 1 < own.size(); ++j) {
      ik::Mimic& mimic = mimics.emplace_back(joints[own[j]].mimic);
      const auto leader = std::ranges::find(own, mimic.joint);
      mimic.joint = leader == own.end() ? -1 : static_cast<int>(leader - own.begin());
    }
  }
}

/// The part of the rig that the chains turn.
void assemble_rig(GroupFrame& group, Frame& frame) {
  const World& world = *frame.world;
  const ik::Skeleton& skeleton = frame.compiled->skeleton;
  int root = frame.chains[group.chains[0]].limb.nodes[0];
  std::vector<int> tips;
  for (const std::size_t i : group.chains) {
    root = scene::common_ancestor(skeleton, root, frame.chains[i].limb.nodes[0]);
    tips.push_back(frame.chains[i].limb.nodes.back());
  }
  const ik::Cut& cut = group.cut.emplace(ik::cut_body(skeleton, root, tips));
  Assembly& assembly = group.assembly;
  assembly.joints = cut.joints;
  for (const std::size_t i : group.chains) {
    Member& member = assembly.members.emplace_back();
    for (const int node : frame.chains[i].limb.nodes) member.joints.push_back(cut.joint_of(node));
  }
  limit_rig_joints(group, frame);
  if (rig::is_robot(*world.rig->data)) gear_robot_joints(group, frame);

  // A tip that another chain turns is that chain's bone, and takes no rotation of its own.
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    Member& member = assembly.members[m];
    member.hand_field = tip_rotation_field(world.chains[group.chains[m]]);
    const int tip = member.joints.back();
    if (member.hand_field.empty() || !std::holds_alternative<ik::Fixed>(cut.joints[tip].type)) continue;
    member.hand = tip;
    assembly.joints[tip].type = ik::Free{};
  }
  // A line of sight is carried by the last bone. So a tip that turns gets a twin that does not, to look from.
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    const Chain& chain = world.chains[group.chains[m]];
    int& tip = assembly.members[m].joints.back();
    const auto stays = [&](const auto& joints) {
      return std::holds_alternative<ik::Fixed>(joints[tip].type);
    };
    if (!(looks(chain) || chain.aim) || (stays(cut.joints) && stays(assembly.joints))) continue;
    assembly.joints.push_back({.parent = cut.joints[tip].parent, .type = ik::Fixed{}});
    tip = static_cast<int>(assembly.joints.size()) - 1;
  }
  assembly.input.resize(assembly.joints.size());
}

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
  take_pose(member, assembly.input, input, limb.input);
  limb.origin = limb.input.joints[0] - limb.turn * limb.input.shifts[0];
}

void read_rig_input(GroupFrame& group, Frame& frame) {
  ik::Cut& cut = *group.cut;
  Assembly& assembly = group.assembly;
  const ik::Carrier top = carrier_of(frame, cut.nodes[0]);
  ik::read_pose(frame.compiled->skeleton, frame.locals, top, cut);
  assembly.origin = cut.origin;
  assembly.rotation = cut.rotation;
  assembly.stretches.resize(cut.is_rigid ? 0 : assembly.joints.size());
  const auto read = [&](int joint, int source) {
    assembly.joints[joint].offset = cut.joints[source].offset;
    if (!cut.is_rigid) assembly.stretches[joint] = cut.stretches[source];
    // A leaf that does not turn has the frame of its bone.
    const bool stays = std::holds_alternative<ik::Fixed>(cut.joints[source].type) || joint != source;
    assembly.input[joint] = stays && std::holds_alternative<ik::Fixed>(assembly.joints[joint].type)
                                ? ik::JointPose{}
                                : cut.input[source];
  };
  for (int j = 0; j < std::ssize(cut.joints); ++j) read(j, j);
  for (std::size_t m = 0; m < group.chains.size(); ++m)
    read(assembly.members[m].joints.back(), cut.joint_of(frame.chains[group.chains[m]].limb.nodes.back()));

  read_values(group, *frame.world);
  const std::span<const ik::PlacedJoint> input = place(assembly, assembly.input);
  for (std::size_t m = group.chains.size(); m-- > 0;) {
    const Member& member = assembly.members[m];
    Limb& limb = frame.chains[group.chains[m]].limb;
    const int root = limb.nodes[0];
    describe_limb(assembly, member, input, root == cut.nodes[0] ? top : carrier_of(frame, root),
                  frame.locals[root].translation, limb);
    for (std::size_t j = 0; j < limb.types.size(); ++j) {
      if (limit_of(frame.world->chains[group.chains[m]].tuning, j))
        assembly.joints[member.joints[j]].bone = rest_bone(limb, j);
    }
  }
}

/// A head that only looks where the clip does is held back by nothing.
void spare_clip(GroupFrame& group, const Frame& frame) {
  const Chain& chain = frame.world->chains[group.chains[0]];
  if (!chain.trust_clip || group.chains.size() > 1 || ik::is_engine(chain.tuning.variant)) return;
  const bool spares = looks_as_clip(chain);
  const std::vector<ik::JointType>& types = frame.chains[group.chains[0]].limb.types;
  for (std::size_t j = 0; j < types.size(); ++j) {
    if (!std::holds_alternative<ik::Fixed>(types[j]))
      group.assembly.joints[group.assembly.members[0].joints[j]].type = spares ? ik::Free{} : types[j];
  }
  const std::optional<double>& speed = chain.tuning.max_speed;
  group.assembly.settings.max_speed = speed && !spares ? std::optional(ik::radians(*speed)) : std::nullopt;
}

void give_settings(GroupFrame& group, const Frame& frame) {
  use_tuning(group.assembly, group.tuning);
  ik::Settings& settings = group.assembly.settings;
  settings.free_root &= !frame.chains[group.chains[0]].pulls_body;
  settings.free_joint = group.assembly.members[0].joints[0];
  settings.frame_time = 1 / frame.world->rate;
}

GroupFrame compile_group(const Group& chains, Frame& frame) {
  GroupFrame group{chains};
  choose_tuning(group, *frame.world);
  on_rig(frame.world->chains[chains[0]]) ? assemble_rig(group, frame) : assemble_plain(group, frame);
  give_settings(group, frame);
  return group;
}

}  // namespace

void form_groups(Frame& frame) {
  const auto is_on = [](const ChainFrame& state) { return state.limb.nodes.empty() || state.weight > 0; };
  if (std::ranges::equal(frame.chains, frame.grouped_as_on, {}, is_on)) return;
  const bool had_groups = !frame.groups.empty();
  std::vector<GroupFrame> groups;
  for (const Group& chains : groups_of(frame)) {
    GroupFrame& group = groups.emplace_back(compile_group(chains, frame));
    // The same chains go on from where they were.
    GroupFrame* before = had_groups ? &frame.groups[frame.chains[chains[0]].group] : nullptr;
    if (before && before->chains == chains && before->solved.size() == group.assembly.joints.size()) {
      std::tie(group.solved, group.shown, group.history, group.is_blending) =
          std::tie(before->solved, before->shown, before->history, before->is_blending);
    }
    for (std::size_t m = 0; m < chains.size(); ++m) {
      ChainFrame& state = frame.chains[chains[m]];
      std::tie(state.lead, state.group, state.member) = std::tuple(chains[0], groups.size() - 1, m);
    }
  }
  frame.groups = std::move(groups);
  frame.grouped_as_on.clear();
  for (const ChainFrame& state : frame.chains) frame.grouped_as_on.push_back(is_on(state));
}

void retune_groups(Frame& frame) {
  for (GroupFrame& group : frame.groups) {
    choose_tuning(group, *frame.world);
    give_settings(group, frame);
    group.history.settled = false;
  }
}

void read_input(GroupFrame& group, Frame& frame) {
  group.cut ? read_rig_input(group, frame) : read_plain_input(group, frame);
  spare_clip(group, frame);
}

bool limit_was_overruled(const GroupFrame& group, std::size_t member, const World& world) {
  const Assembly& assembly = group.assembly;
  const Chain& chain = world.chains[group.chains[member]];
  if (!on_character(chain)) return chain.attach && limit_of(chain.tuning, 0);
  const std::vector<int>& joints = assembly.members[member].joints;
  for (std::size_t j = 0; j + 1 < joints.size(); ++j) {
    const Limit* own = limit_of(chain.tuning, j);
    for (std::size_t earlier = 0; own && earlier < member; ++earlier) {
      const std::vector<int>& others = assembly.members[earlier].joints;
      const auto k = static_cast<std::size_t>(std::ranges::find(others, joints[j]) - others.begin());
      const Limit* other = limit_of(world.chains[group.chains[earlier]].tuning, k);
      if (!other) continue;
      const bool on_bone = own->type == LimitType::cone || own->type == LimitType::swing_twist;
      if (*other != *own || (on_bone && others[k + 1] != joints[j + 1])) return true;
      break;
    }
  }
  return false;
}

}  // namespace play
