#include "play/mistakes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace play {

Tuning tuning_with_mistake(const Chain& chain) {
  Tuning tuning = chain.tuning;
  if (makes(chain, Mistake::bind_pose)) tuning.warm_start = false;
  if (makes(chain, Mistake::deadlock) || makes(chain, Mistake::unclamped_acos)) {
    tuning.solver = chain.mistake == Mistake::deadlock ? ik::Solver::fabrik : ik::Solver::two_bone;
    tuning.variant = ik::Variant::textbook;
  }
  return tuning;
}

bool bend_by_world_up(const Chain& chain, ChainFrame& state) {
  if (!makes(chain, Mistake::no_pole)) return false;
  state.goal.pole = state.limb.origin + Vec3{0, 1, 0};
  return true;
}

void write_world_as_local(std::span<const int> joints, std::span<ik::JointPose> pose) {
  for (std::size_t i = 1; i + 1 < joints.size(); ++i)
    pose[joints[i]].rotation = pose[joints[i - 1]].rotation * pose[joints[i]].rotation;
}

void spread_nan(const Chain& chain, ChainFrame& state) {
  if (!makes(chain, Mistake::unclamped_acos) || state.result.breakdown.empty() || state.weight == 0) return;
  std::fill(state.shown.joints.begin() + 1, state.shown.joints.end(), Vec3{std::nan("")});
}

}  // namespace play
