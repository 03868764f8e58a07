#include "scene/branches.hpp"

#include <map>

#include "ik/tree.hpp"
#include "scene/solving.hpp"

namespace scene {

void seat_on_hub(const ik::Pose& trunk, int hub, const ik::Chain& branch, ik::Pose& pose) {
  pose.joints[0] = trunk.joints[hub];
  pose.rotations[0] = whole_turn(trunk, hub);
  ik::forward_kinematics(branch, pose);
}

void solve_branches(std::span<const std::size_t> members, bool traced, Frame& frame) {
  const World& world = *frame.world;
  ik::Tree tree;
  ik::Pose input;
  ik::Pose pose;
  std::vector<ik::Effector> effectors;
  std::map<std::string_view, std::vector<int>> nodes_of;  // The tree's joint for each joint of a chain.
  std::vector<int> joint_of_node;

  for (const std::size_t member : members) {
    const Chain& chain = world.chains[member];
    const ChainFrame& state = frame.chains[member];
    const ik::Chain& bones = state.limb.chain;
    std::vector<int>& nodes = nodes_of[chain.name];
    if (chain.attach) nodes.push_back(nodes_of[chain.attach->chain][chain.attach->joint]);
    for (std::size_t i = nodes.size(); i < bones.rest.size(); ++i) {
      const bool tip = i + 1 == bones.rest.size();
      tree.parents.push_back(nodes.empty() ? -1 : nodes.back());
      nodes.push_back(static_cast<int>(tree.rest.size()));
      joint_of_node.push_back(static_cast<int>(i));
      tree.rest.push_back(bones.rest[i]);
      tree.limits.push_back(tip || bones.limits.empty() ? ik::Free{} : bones.limits[i]);
      input.joints.push_back(state.limb.input.joints[i]);
      input.rotations.push_back(tip ? ik::no_turn : state.limb.input.rotations[i]);
      pose.joints.push_back(state.start.joints[i]);
      pose.rotations.push_back(tip ? ik::no_turn : state.start.rotations[i]);
    }
    effectors.push_back({nodes.back(), state.goal.target});
  }

  ik::Trace trace;
  trace.max_steps = 0;
  for (const std::size_t member : members)
    trace.max_steps = std::max(trace.max_steps, frame.chains[member].trace.max_steps);
  const auto results = ik::solve_tree(tree, effectors, settings_of(world.chains[members[0]].tuning), input,
                                      pose, traced ? &trace : nullptr);

  for (std::size_t m = 0; m < members.size(); ++m) {
    const Chain& chain = world.chains[members[m]];
    ChainFrame& state = frame.chains[members[m]];
    const std::vector<int>& nodes = nodes_of[chain.name];
    const auto own = [&](const auto& of_tree) {
      std::decay_t<decltype(of_tree)> picked;
      for (const int node : nodes) {
        if (static_cast<std::size_t>(node) < of_tree.size()) picked.push_back(of_tree[node]);
      }
      return picked;
    };
    state.solved = {own(pose.joints), own(pose.rotations)};
    state.solved.rotations.pop_back();
    if (chain.attach) {
      const ChainFrame& trunk = frame.chains[*find_named(world.chains, chain.attach->chain)];
      seat_on_hub(trunk.solved, chain.attach->joint, state.limb.chain, state.solved);
    }
    state.result = results[m];
    if (auto& joint = state.result.limited_joint) joint = joint_of_node[*joint];
    state.trace.errors = trace.errors;
    for (const ik::Step& step : trace.steps) {
      const auto moved = static_cast<std::size_t>(joint_of_node[step.joint]);
      const bool mine = moved < nodes.size() && nodes[moved] == step.joint;
      state.trace.steps.push_back({step.iteration, step.pass, mine ? static_cast<int>(moved) : -1,
                                   own(step.joints), own(step.columns)});
    }
  }
}

}  // namespace scene
