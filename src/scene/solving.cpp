#include "scene/solving.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/mistakes.hpp"

namespace scene {

ik::Settings settings_of(const Tuning& tuning) {
  return {.solver = tuning.solver,
          .tolerance = tuning.tolerance,
          .iterations = tuning.iterations,
          .soften = tuning.soften,
          .max_turn = ik::radians(tuning.max_turn),
          .damping = tuning.damping,
          .stay = tuning.stay,
          .free_root = tuning.free_root};
}

std::vector<ik::Limit> limits_of(const Tuning& tuning) {
  std::vector<ik::Limit> limits(tuning.limits.size(), ik::Free{});
  for (std::size_t i = 0; i < limits.size(); ++i) {
    const auto& limit = tuning.limits[i];
    if (!limit) continue;
    if (limit->type == LimitType::cone) {
      limits[i] = ik::Cone{ik::radians(limit->angle)};
    } else {
      limits[i] = ik::Hinge{limit->axis, ik::radians(limit->min), ik::radians(limit->max)};
    }
  }
  return limits;
}

Quat to_rotation(const Turn& turn) { return ik::turn_by(turn.degrees * ik::radians(1)); }
Turn to_turn(const Quat& rotation) { return {ik::turn_vector(rotation) * ik::degrees(1)}; }

std::vector<Turn> input_angles(const Chain& chain, double time) {
  const auto& keys = chain.input;
  if (keys.empty()) return std::vector<Turn>(chain.joints.size() - 1);
  const auto next = std::ranges::upper_bound(keys, time, {}, &InputKey::time);
  if (next == keys.begin()) return next->angles;
  const InputKey& last = *(next - 1);
  std::vector<Turn> angles = last.angles;
  if (next == keys.end()) return angles;
  for (std::size_t i = 0; i < angles.size(); ++i) {
    angles[i].degrees =
        glm::mix(angles[i].degrees, next->angles[i].degrees, (time - last.time) / (next->time - last.time));
  }
  return angles;
}

ik::Limb plain_limb(const Chain& chain, double time) {
  ik::Limb limb;
  limb.chain = {chain.joints, limits_of(chain.tuning)};
  limb.input = ik::rest_pose(limb.chain);
  if (chain.input.empty()) return limb;
  std::ranges::transform(input_angles(chain, time), limb.input.rotations.begin(), to_rotation);
  ik::forward_kinematics(limb.chain, limb.input);
  return limb;
}

double smooth(double share) { return glm::smoothstep(0.0, 1.0, share); }

double weight_at(const Chain& chain, double time) {
  if (!chain.enabled) return 0;
  const double ease = makes(chain, Mistake::snap) ? 0 : chain.ease;
  const auto passed = [&](double since) {
    return ease > 0 ? std::clamp(since / ease, 0.0, 1.0) : since >= 0;
  };
  double off = 0;
  for (const auto& [from, to] : chain.off) off += passed(time - from) - passed(time - to);
  return chain.tuning.weight * smooth(1 - off);
}

ik::Result solve_carried(const ik::Limb& limb, const ik::Goal& goal, const ik::Settings& settings,
                         ik::Pose& pose, ik::Trace* trace) {
  if (limb.nodes.empty() && limb.to_world == ik::Mat4{1}) {
    return ik::solve(limb.chain, goal, settings, limb.input, pose, trace);
  }
  return ik::solve_limb(limb, goal, settings, pose, trace);
}

}  // namespace scene
