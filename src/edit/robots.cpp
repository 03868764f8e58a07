#include "edit/robots.hpp"

#include <algorithm>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "play/limbs.hpp"
#include "scene/robots.hpp"

namespace edit {

void set_joint_values(Chain& chain, const play::ChainFrame& state, std::vector<double> values) {
  chain.values = std::move(values);
  chain.input.clear();
  chain.start.reset();
  if (state.weight == 0) return;
  const play::Limb& limb = state.limb;
  play::Pose pose = limb.input;
  for (auto [joint, own] : play::valued_input(chain)) {
    if (joint < limb.mimics.size() && limb.mimics[joint].joint >= 0) {
      const auto& [leader, multiplier, offset] = limb.mimics[joint];
      own = ik::pose_at(
          limb.types[joint],
          ik::value_of(limb.types[leader], {pose.rotations[leader], pose.shifts[leader]}) * multiplier +
              offset);
    }
    std::tie(pose.rotations[joint], pose.shifts[joint]) = std::pair(own.rotation, own.shift);
  }
  play::place_joints(limb, pose);
  chain.target.held = pose.joints.back();
  if (chain.orientation) chain.orientation = orientation_in(chain, limb, pose);
}

scene::Orientation orientation_in(const Chain& chain, const play::Limb& limb, const play::Pose& pose) {
  const scene::Orientation old = chain.orientation.value_or(scene::Orientation());
  const std::size_t bone = old.joint.value_or(limb.types.size() - 1);
  return {.joint = old.joint,
          .weight = old.weight,
          .rpy = scene::to_rpy(whole_turn(limb, pose, bone) * axes_of(chain, bone))};
}

void take_solution(Session& session, std::size_t chain, std::size_t solution) {
  if (!in_step(session)) return;
  const Frame& frame = session.open.shot->frame;
  const double time = session.scene().view.time;
  select(session, chain);
  for (const std::size_t i : frame.groups[frame.chains[chain].group].chains) {
    const play::ChainFrame& state = frame.chains[i];
    Chain& own = session.scene().world.chains[i];
    if (!state.solutions || solution >= state.solutions->poses.size()) return;
    const play::Pose& pose = state.solutions->poses[solution];
    if (state.settings.solver == ik::Solver::two_bone && state.solutions->poses.size() == 2) {
      if (solution == next_solution(state)) own.tuning.bend *= -1;
      own.start.reset();
    } else if (frame.world->chains[state.lead].tuning.warm_start) {
      own.start = play::start_from(own, state.limb, pose, time);
    } else if (is_robot(own) || !own.values.empty()) {
      if (solution < state.solutions->values.size()) own.values = state.solutions->values[solution];
    } else if (!on_rig(own)) {
      std::ranges::transform(pose.rotations, input_key(own, time).value.begin(), play::to_turn);
    }
  }
}

std::size_t next_solution(const play::ChainFrame& state) {
  const std::vector<play::Pose>& poses = state.solutions->poses;
  const auto distance = [&](const play::Pose& pose) {
    double sum = 0;
    for (std::size_t j = 0; j < pose.rotations.size(); ++j)
      sum += ik::rotation_between({pose.rotations[j]}, {state.solved.rotations[j]}) +
             glm::distance(pose.shifts[j], state.solved.shifts[j]);
    return sum;
  };
  return (std::ranges::min_element(poses, {}, distance) - poses.begin() + 1) % poses.size();
}

}  // namespace edit
