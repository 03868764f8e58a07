#include "play/goals.hpp"

#include <glm/gtc/quaternion.hpp>

#include "play/compile.hpp"
#include "play/limbs.hpp"
#include "play/posing.hpp"
#include "scene/target.hpp"

namespace play {
namespace {

/// The turn that is asked of the tip, on a target that is itself turned by `mount`.
void ask_rotation(const Chain& chain, const Quat& mount, Goal& goal) {
  if (chain.rotation && goal.tip_turn) goal.tip_turn = mount * to_rotation(*chain.rotation);
}

}  // namespace

void follow_rig(std::size_t index, Frame& frame) {
  const Chain& chain = frame.world->chains[index];
  ChainFrame& state = frame.chains[index];
  Goal& goal = state.goal;
  const ChainNodes& nodes = frame.compiled->chains[index];
  if (sets_tip_after(chain) || !tip_rotation_field(chain).empty())
    goal.tip_turn = placement_of(frame, nodes.hand).turn;
  const auto* follow = chain.target.held ? nullptr : chain.target.as<scene::Follow>();
  const Placement followed = follow ? placement_of(frame, nodes.target) : Placement{};
  if (follow)
    goal.target = follow->turns ? followed.carry(follow->offset) : followed.position + follow->offset;
  goal.mount = followed.turn;
  ask_rotation(chain, goal.mount, goal);
}

void place_goals(Frame& frame) {
  const World& world = *frame.world;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    ChainFrame& state = frame.chains[i];
    state.goal = {.target_weight = chain.target_weight,
                  .looks = looks(chain),
                  .eye_at_bone = takes(chain.tuning, ik::Feature::aims_bone),
                  .pole = chain.pole,
                  .pole_weight = chain.pole_weight,
                  .bend = chain.tuning.bend,
                  .swivel = swivels(chain) ? ik::radians(chain.swivel.value_or(0)) : 0,
                  .aim = chain.aim,
                  .forward = chain.forward,
                  .up = looks_as_clip(chain) ? std::nullopt : chain.up,
                  .stay_pose = chain.stay_pose};
    if (is_timed(chain.target)) state.goal.target = point_at(chain.target, frame.motion_time);
    if (world.rig) follow_rig(i, frame);
    if (!chain.carries.empty())
      state.carried_offset = node_position(frame, frame.compiled->chains[i].hand) -
                             node_position(frame, state.limb.nodes.back());
  }
}

std::vector<std::optional<Placement>> find_mounts(Frame& frame) {
  const World& world = *frame.world;
  frame.props.clear();
  for (const scene::Prop& prop : world.props) {
    const int node = frame.compiled->prop_nodes[frame.props.size()];
    const Placement bearer = node < 0 ? Placement{} : placement_of(frame, node);
    frame.props.push_back(
        {bearer.carry(point_at(prop.at, frame.motion_time)), bearer.turn * to_rotation(prop.rotation)});
  }
  std::vector<std::optional<Placement>> mounts;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const auto* ride = world.chains[i].target.as<scene::Ride>();
    if (!ride || world.chains[i].target.held) continue;
    mounts.resize(world.chains.size());
    mounts[i] = ride->prop.empty() ? placement_of(frame, frame.compiled->chains[i].target)
                                   : frame.props[*find_named(world.props, ride->prop)];
  }
  return mounts;
}

void mount_goals(std::span<const std::optional<Placement>> mounts, Frame& frame) {
  for (std::size_t i = 0; i < mounts.size(); ++i) {
    if (!mounts[i]) continue;
    const Chain& chain = frame.world->chains[i];
    Goal& goal = frame.chains[i].goal;
    goal.target = mounts[i]->carry(chain.target.as<scene::Ride>()->offset);
    goal.mount = mounts[i]->turn;
    ask_rotation(chain, goal.mount, goal);
  }
}

void share_targets(Frame& frame) {
  const ChainIndex& index = frame.compiled->index;
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    const Target& target = frame.world->chains[i].target;
    if (!target.held && target.as<scene::SameAs>())
      frame.chains[i].goal.target = frame.chains[index[*target.as<scene::SameAs>()]].goal.target;
  }
}

bool sets_tip_after(const Chain& chain) {
  const Tuning& tuning = chain.tuning;
  // Unity's two-bone constraint always gives the tip a rotation: by default, the one that it came with.
  const bool always = tuning.variant == ik::Variant::unity && tuning.solver == ik::Solver::two_bone;
  return !chain.carries.empty() || (ik::is_engine(tuning.variant) && turns_tip(chain) && !chain.orientation &&
                                    (always || chain.rotation || chain.keep_rotation || chain.plant));
}

std::string_view tip_rotation_field(const Chain& chain) {
  if (!turns_tip(chain) || sets_tip_after(chain)) return "";
  return chain.rotation ? "rotation" : chain.keep_rotation || chain.plant ? "keep_rotation" : "";
}

void bring_carried(std::size_t index, Frame& frame) {
  const ChainFrame& state = frame.chains[index];
  const Chain& chain = frame.world->chains[index];
  if (!sets_tip_after(chain) || state.weight == 0) return;
  const int node = frame.compiled->chains[index].hand;
  const Placement now = placement_of(frame, node);
  const bool is_whole = chain.tuning.variant == ik::Variant::unity &&
                        chain.tuning.solver == ik::Solver::two_bone && !chain.rotation;
  turn_node(frame, node,
            ik::turn_by(ik::turn_vector(*state.goal.tip_turn * glm::conjugate(now.turn)) *
                        (is_whole ? 1 : state.weight)));
  if (!chain.carries.empty())
    move_node(frame, node, state.shown.joints.back() + state.carried_offset - now.position);
}

}  // namespace play
