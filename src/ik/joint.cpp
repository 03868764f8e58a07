#include "ik/joint.hpp"

#include "ik/joints/types.hpp"

namespace ik {

JointPose project(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept {
  return std::visit([&](const auto& each) { return joints::project(each, joint, pose); }, type);
}

bool is_legal(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept {
  const JointPose legal = project(type, joint, pose);
  const Quat correction = legal.rotation * glm::conjugate(pose.rotation);
  return glm::length(Vec3(correction.x, correction.y, correction.z)) <= detail::negligible &&
         glm::distance(legal.shift, pose.shift) <= detail::negligible * (1 + glm::length(pose.shift));
}

bool at_limit(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept {
  return std::visit([&](const auto& each) { return joints::at_limit(each, joint, pose); }, type);
}

double value_of(const JointType& type, const JointPose& pose) noexcept {
  if (const auto* hinge = std::get_if<Hinge>(&type)) return hinge_value(*hinge, pose);
  const auto* slide = std::get_if<Slide>(&type);
  return slide ? slide_value(*slide, pose) : 0;
}

JointPose pose_at(const JointType& type, double value) noexcept {
  if (const auto* hinge = std::get_if<Hinge>(&type))
    return {turn_about(unit_axis(*hinge), value), Vec3(0),
            joints::winds(*hinge) ? std::optional(value) : std::nullopt};
  const auto* slide = std::get_if<Slide>(&type);
  return {no_turn, slide ? direction_or(slide->axis, {1, 0, 0}) * value : Vec3(0)};
}

double rotation_between(const JointPose& from, const JointPose& to) noexcept {
  if (from.angle && to.angle) return std::abs(*to.angle - *from.angle);
  return from.rotation == to.rotation ? 0
                                      : glm::length(turn_vector(to.rotation * glm::conjugate(from.rotation)));
}

JointPose blend_joint(const JointType& type, const JointContext& joint, const JointPose& from,
                      const JointPose& to, double weight) noexcept {
  if (weight <= 0) return from;
  if (weight >= 1) return to;
  if (!joints::turns_legally(type, joint, from) || !joints::turns_legally(type, joint, to))
    return joints::blend(Free{}, joint, from, to, weight);
  return std::visit([&](const auto& each) { return joints::blend(each, joint, from, to, weight); }, type);
}

}  // namespace ik
