#include "play/chain_frame.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace play {

Quat frame_above(const Limb& limb, const Pose& pose, std::size_t joint) {
  Quat turn = limb.turn;
  for (std::size_t i = 0; i < joint; ++i) turn *= pose.rotations[i];
  return turn;
}

ik::JointContext context_of(const Limb& limb, std::size_t bone) {
  return {rest_bone(limb, bone), {limb.input.rotations[bone]}};
}

bool is_at_limit(const Limb& limb, const Pose& pose, std::size_t bone) {
  if (const auto* cone = std::get_if<ik::Cone>(&limb.types[bone]); cone && limb.cones_on_input) {
    constexpr double slack = 0.001;  // Radians. An engine works in floats.
    const Vec3 rest = rest_bone(limb, bone);
    return ik::angle_between(limb.input.rotations[bone] * rest, pose.rotations[bone] * rest) >
           cone->angle - slack;
  }
  return ik::at_limit(limb.types[bone], context_of(limb, bone), {pose.rotations[bone], pose.shifts[bone]});
}

std::optional<Vec3> effective_pole(const ChainFrame& chain) {
  if (!chain.goal.pole || chain.goal.bend > 0) return chain.goal.pole;
  return 2.0 * chain.solved.joints[0] - *chain.goal.pole;
}

ik::Reach reach_of(const ChainFrame& chain) {
  ik::Reach reach = ik::reach({chain.limb.stretches.empty() ? chain.limb.rest : chain.limb.input.joints});
  for (std::size_t joint = 1; joint < chain.limb.types.size(); ++joint) {
    const auto* slide = std::get_if<ik::Slide>(&chain.limb.types[joint]);
    const double travel = slide ? std::max(std::abs(slide->min), std::abs(slide->max)) : 0;
    reach = {std::max(0.0, reach.inner - travel), reach.outer + travel};
  }
  return reach;
}

bool has_round_reach(const Limb& limb) {
  constexpr double slack = ik::radians(2);
  for (std::size_t j = 0; j < limb.types.size(); ++j) {
    const auto* hinge = std::get_if<ik::Hinge>(&limb.types[j]);
    const Vec3 bone = rest_bone(limb, j);
    if (std::holds_alternative<ik::Slide>(limb.types[j])) return false;
    if (j == 0 || !hinge) continue;
    const Vec3 straight = ik::turn_around(ik::unit_axis(*hinge), bone, rest_bone(limb, j - 1)) * bone;
    if (ik::angle_between(straight, rest_bone(limb, j - 1)) > slack) return false;
  }
  return true;
}

const TaskReport* find_task(const Result& result, std::string_view field) {
  const auto found = std::ranges::find(result.tasks, field, &TaskReport::field);
  return found == result.tasks.end() ? nullptr : &*found;
}

}  // namespace play
