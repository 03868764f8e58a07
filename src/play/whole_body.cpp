#include "play/whole_body.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/gtc/quaternion.hpp>

#include "play/planting.hpp"
#include "play/posing.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"

// Each limb asks that its root be within its length of its target. In turn, each that is not moves the body
// by the least that would mend it: with u the way to the target and c a joint's compliance, a joint at p
// turns by λ c (root − p) × u, and the pelvis also moves along u. It starts from the clip on every frame, so
// it cannot drift.

namespace play {
namespace {

struct BodyJoint {
  int node = 0;
  int parent = -1;  ///< Among these.
  Vec3 at_start{0};
  double compliance = 0;
  Vec3 turn{0};  ///< As a vector, in the world as it was at the start.
  Placement now;
};

struct Tether {
  int joint = 0;  ///< The body joint that carries the limb's root.
  Vec3 offset{0};
  Vec3 target{0};
  double length = 0;
  bool pulls = false;
};

struct Torso {
  std::vector<BodyJoint> joints;  ///< The pelvis first.
  Vec3 shift{0};
  double lever = 0;  ///< The pelvis moves as readily as it turns something this far away.
  double most_shift = HUGE_VAL;

  void place() {
    for (BodyJoint& joint : joints) {
      const Placement above = joint.parent < 0 ? Placement{joint.at_start + shift} : joints[joint.parent].now;
      joint.now = {
          joint.parent < 0 ? above.position : above.carry(joint.at_start - joints[joint.parent].at_start),
          above.turn * ik::turn_by(joint.turn)};
    }
  }

  /// Returns whether the tether was taut.
  bool give_way(const Tether& tether) {
    constexpr double most_turn = ik::radians(50);  // Of a joint with no stiffness.
    const Vec3 root = joints[tether.joint].now.carry(tether.offset);
    const double excess = glm::distance(root, tether.target) - tether.length;
    if (excess < 1e-6 * tether.length) return false;
    const Vec3 way = glm::normalize(tether.target - root);
    const auto torque = [&](const BodyJoint& joint) { return glm::cross(root - joint.now.position, way); };
    const double sliding = joints[0].compliance * lever * lever;
    double give = sliding;
    for (int j = tether.joint; j >= 0; j = joints[j].parent)
      give += joints[j].compliance * ik::squared(torque(joints[j]));
    if (give < 1e-9 * lever * lever) return false;
    // Short steps, since the torques change as the joints turn.
    const double force = std::min(excess, most_shift == HUGE_VAL ? excess : 0.2 * tether.length) /
                         std::max(give, 0.05 * lever * lever);
    const auto within = [](const Vec3& v, double most) {
      return glm::length(v) > most ? glm::normalize(v) * most : v;
    };
    for (int j = tether.joint; j >= 0; j = joints[j].parent) {
      BodyJoint& joint = joints[j];
      const Quat above = joint.parent < 0 ? ik::no_turn : joints[joint.parent].now.turn;
      const Vec3 step = within(glm::conjugate(above) * torque(joint) * (force * joint.compliance), 0.2);
      joint.turn = within(joint.turn + step, most_turn * joint.compliance);
    }
    shift = within(shift + way * (force * sliding), most_shift);
    place();
    return true;
  }
};

bool can_pull(const Frame& frame, std::size_t index, int pelvis) {
  const Chain& chain = frame.world->chains[index];
  if (pelvis < 0 || !on_rig(chain) || !chain.tuning.free_root || !takes(chain.tuning, ik::Feature::free_root))
    return false;
  const int root = frame.chains[index].limb.nodes[0];
  return root != pelvis && scene::is_at_or_below(frame.world->rig->data->skeleton, root, pelvis);
}

Torso torso_of(const Frame& frame) {
  const scene::RigUse& use = *frame.world->rig;
  const std::vector<int> nodes = pulled_joints(frame);
  Torso torso;
  for (const int node : nodes) {
    const auto above = std::ranges::find(nodes, rig::parent_joint(*use.data, node));
    const auto given =
        std::ranges::find(use.stiffness, use.data->skeleton.nodes[node].name, &scene::Stiffness::joint);
    torso.joints.push_back(
        {node,
         above == nodes.end() ? (torso.joints.empty() ? -1 : 0) : static_cast<int>(above - nodes.begin()),
         node_position(frame, node),
         1 - (given == use.stiffness.end() ? scene::usual_stiffness : given->value)});
  }
  torso.place();
  return torso;
}

/// Such a target would flee from a body that leant toward it.
bool is_carried_by_rig(const World& world, std::size_t chain) {
  const Target& target = world.chains[scene::target_owner(world, chain)].target;
  const auto* ride = target.held ? nullptr : target.as<scene::Ride>();
  return ride && (ride->prop.empty() || !world.props[*find_named(world.props, ride->prop)].joint.empty());
}

/// Those that pull come first, so that those that hold have the last word.
std::vector<Tether> tethers_of(const Frame& frame, const Torso& torso) {
  const World& world = *frame.world;
  std::vector<Tether> tethers;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    const ChainFrame& state = frame.chains[i];
    if (!on_rig(chain) || looks(chain) || closes_loop(chain) || goes_with_body(chain) ||
        is_carried_by_rig(world, i) || state.weight == 0)
      continue;
    auto carrier = torso.joints.end();
    for (int node = state.limb.nodes[0]; node >= 0 && carrier == torso.joints.end();)
      carrier = std::ranges::find(torso.joints, node = world.rig->data->skeleton.nodes[node].parent,
                                  &BodyJoint::node);
    if (carrier == torso.joints.end()) continue;
    const Vec3 root = node_position(frame, state.limb.nodes[0]);
    const Vec3 tip = node_position(frame, state.limb.nodes.back());
    const Vec3 target = glm::mix(tip, state.goal.target, state.weight);
    const double length = std::max({0.985 * limb_length(frame, state.limb), glm::distance(root, tip),
                                    state.pulls_body ? 0 : glm::distance(root, target)});
    tethers.push_back({static_cast<int>(carrier - torso.joints.begin()), root - carrier->at_start, target,
                       length, state.pulls_body});
  }
  std::ranges::stable_sort(tethers, std::greater(), &Tether::pulls);
  return tethers;
}

}  // namespace

bool goes_with_body(const Chain& chain) {
  const auto* follow = chain.target.as<scene::Follow>();
  if (!follow || chain.target.held || follow->joint != chain.tip || chain.plant) return false;
  return looks(chain) || (chain.tuning.free_root && follow->offset == chain.end.value_or(Vec3(0)));
}

std::vector<int> pulled_joints(const Frame& frame) {
  const int pelvis = pelvis_of(frame);
  std::set<int> joints;
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    if (!can_pull(frame, i, pelvis)) continue;
    joints.insert(pelvis);
    for (int node = frame.chains[i].limb.nodes[0];
         (node = rig::parent_joint(*frame.world->rig->data, node)) > pelvis;)
      joints.insert(node);
  }
  return {joints.begin(), joints.end()};
}

void pull_body(const ik::Skeleton& skeleton, Frame& frame) {
  constexpr int pulling_rounds = 60;
  constexpr int holding_rounds = 40;
  const int pelvis = pelvis_of(frame);
  bool any = false;
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    frame.chains[i].pulls_body = can_pull(frame, i, pelvis);
    any |= frame.chains[i].pulls_body && !goes_with_body(frame.world->chains[i]) &&
           !is_carried_by_rig(*frame.world, i);
  }
  if (!any) return;

  Torso torso = torso_of(frame);
  const std::vector<Tether> tethers = tethers_of(frame, torso);
  for (const Tether& tether : tethers) {
    torso.lever = std::max(torso.lever, tether.length / 2);
    if (!tether.pulls) torso.most_shift = std::min(torso.most_shift, 0.45 * tether.length);
  }
  for (int round = 0; round < pulling_rounds + holding_rounds; ++round) {
    bool taut = false;
    for (const Tether& tether : tethers) {
      if (round < pulling_rounds || !tether.pulls) taut |= torso.give_way(tether);
    }
    if (!taut) break;
  }
  // Last first, so that each is turned in the world as it was.
  for (std::size_t i = torso.joints.size(); i-- > 0;)
    turn_node(skeleton, frame, torso.joints[i].node, ik::turn_by(torso.joints[i].turn));
  move_node(skeleton, frame, pelvis, torso.shift);
  frame.matrices = ik::world_matrices(skeleton, frame.locals);
}

}  // namespace play
