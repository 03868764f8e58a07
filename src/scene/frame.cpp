#include "scene/frame.hpp"

namespace scene {

std::vector<Vec3> in_world(const ik::Limb& limb, std::vector<Vec3> points) {
  for (Vec3& point : points) point = ik::transform_point(limb.to_world, point);
  return points;
}

Quat whole_turn(const ik::Pose& pose, std::size_t bone) {
  Quat turn = ik::no_turn;
  for (std::size_t i = 0; i <= bone; ++i) turn *= pose.rotations[i];
  return turn;
}

std::optional<Vec3> effective_pole(const ChainFrame& chain) {
  if (!chain.goal.pole || chain.goal.bend > 0) return chain.goal.pole;
  return 2.0 * ik::transform_point(chain.limb.to_world, chain.solved.joints[0]) - *chain.goal.pole;
}

ik::Reach reach_of(const ChainFrame& chain) {
  return ik::reach({in_world(chain.limb, chain.limb.chain.rest)});
}

}  // namespace scene
