#include "play/limbs.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include "play/assembly.hpp"
#include "play/mistakes.hpp"
#include "scene/robots.hpp"

namespace play {

ik::JointType type_of(const std::optional<Limit>& limit) {
  using ik::radians;
  if (!limit) return ik::Free{};
  switch (limit->type) {
    case LimitType::hinge:
      return ik::Hinge{limit->axis, radians(limit->min), radians(limit->max), limit->over_clip};
    case LimitType::cone: return ik::Cone{radians(limit->angle)};
    case LimitType::swing_twist:
      return ik::SwingTwist{limit->center.value_or(Vec3{0}), limit->axis,         radians(limit->swing),
                            radians(limit->side_swing),      radians(limit->min), radians(limit->max)};
    case LimitType::slide: return ik::Slide{limit->axis, limit->min, limit->max};
    case LimitType::fixed: break;
  }
  return ik::Fixed{};
}

std::vector<ik::JointType> types_of(const Tuning& tuning, std::size_t bones) {
  std::vector<ik::JointType> types(bones);
  std::ranges::transform(tuning.limits, types.begin(), [&](const std::optional<Limit>& limit) {
    ik::JointType type = type_of(limit);
    if (!takes(tuning, ik::feature_of(type))) return ik::JointType();
    auto* hinge = std::get_if<ik::Hinge>(&type);
    if (hinge && !takes(tuning, ik::Feature::hinge_range)) *hinge = {hinge->axis};
    if (hinge && ik::is_engine(tuning.variant)) hinge->over_input = false;
    return type;
  });
  return types;
}

Quat to_rotation(const Turn& turn) { return ik::turn_by(turn.degrees * ik::radians(1)); }
Turn to_turn(const Quat& rotation) { return {ik::turn_vector(rotation) * ik::degrees(1)}; }

std::vector<Turn> input_angles(const Chain& chain, double time) {
  if (chain.input.empty()) return std::vector<Turn>(chain.joints.size() - 1);
  return value_at(chain.input, time,
                  [](std::vector<Turn> angles, const std::vector<Turn>& next, double fraction) {
                    for (std::size_t i = 0; i < angles.size(); ++i)
                      angles[i].degrees = glm::mix(angles[i].degrees, next[i].degrees, fraction);
                    return angles;
                  });
}

std::vector<std::pair<std::size_t, ik::JointPose>> valued_input(const Chain& chain) {
  std::vector<std::pair<std::size_t, ik::JointPose>> poses;
  if (chain.values.empty() && (!is_robot(chain) || !chain.input.empty())) return poses;
  for (const std::size_t joint : scene::valued_joints(chain)) {
    const Limit& limit = *chain.tuning.limits[joint];
    const double value =
        chain.values.empty() ? std::clamp(0.0, limit.min, limit.max) : chain.values[poses.size()];
    poses.emplace_back(
        joint, ik::pose_at(type_of(limit), limit.type == LimitType::hinge ? ik::radians(value) : value));
  }
  return poses;
}

Limb plain_limb(const Chain& chain, double time) {
  const std::size_t bones = chain.joints.size() - 1;
  Limb limb{.rest = chain.joints,
            .types = types_of(chain.tuning, bones),
            .stiffness = chain.tuning.stiffness,
            .origin = chain.joints[0],
            .input = {chain.joints, std::vector(bones, ik::no_turn), std::vector(bones, Vec3{0})}};
  if (chain.input.empty() && chain.values.empty() && !is_robot(chain)) return limb;
  std::ranges::transform(input_angles(chain, time), limb.input.rotations.begin(), to_rotation);
  for (const auto& [joint, pose] : valued_input(chain))
    std::tie(limb.input.rotations[joint], limb.input.shifts[joint]) = std::pair(pose.rotation, pose.shift);
  place_joints(limb, limb.input);
  return limb;
}

void carry(Limb& limb, const ik::Mat4& to_world) {
  limb.to_world = to_world;
  limb.origin = ik::transform_point(to_world, limb.rest[0]);
  limb.turn = glm::quat_cast(ik::Mat3(to_world));
  place_joints(limb, limb.input);
}

void place_joints(const Limb& limb, Pose& pose) {
  Assembly assembly;
  add_limb(assembly, limb);
  put_pose(assembly.members[0], pose, assembly.input);
  take_pose(assembly.members[0], assembly.input, place(assembly, assembly.input), pose);
}

Pose blend_poses(const Limb& limb, const Pose& from, const Pose& to, double weight) {
  Pose pose = from;
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    const ik::JointPose blended =
        ik::blend_joint(limb.types[i], context_of(limb, i), {from.rotations[i], from.shifts[i]},
                        {to.rotations[i], to.shifts[i]}, weight);
    pose.rotations[i] = blended.rotation;
    pose.shifts[i] = blended.shift;
  }
  place_joints(limb, pose);
  return pose;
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

Start start_from(const Chain& chain, const Limb& limb, const Pose& pose, double time) {
  Start start{time, pose.rotations};
  if (chain.tuning.free_root) start.root = limb.rest[0] + pose.shifts[0];
  const auto slides = [](const ik::JointType& type) { return std::holds_alternative<ik::Slide>(type); };
  if (std::ranges::any_of(limb.types, slides)) start.shifts = pose.shifts;
  return start;
}

}  // namespace play
