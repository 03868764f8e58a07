#include "ik/body.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "ik/core/link.hpp"

namespace ik {
namespace {

Vec3 bone_of(const Body& body, std::size_t joint) {
  if (squared(body.joints[joint].bone) > 0) return body.joints[joint].bone;
  const auto later = body.joints.subspan(joint + 1);
  const auto child = std::ranges::find(later, static_cast<int>(joint), &Joint::parent);
  return child == later.end() ? Vec3(0) : child->offset;
}

JointPose blend_of(const Body& body, std::size_t j, const JointPose& input, const JointPose& from,
                   const JointPose& to, double weight) {
  const JointType& type = body.joints[j].type;
  const bool has_bone = std::holds_alternative<Cone>(type) || std::holds_alternative<SwingTwist>(type);
  return blend_joint(type, {has_bone ? bone_of(body, j) : Vec3(0), input}, from, to, weight);
}

bool keeps_input(const Joint& joint) {
  return joint.stiffness >= 1 || std::holds_alternative<Fixed>(joint.type) ||
         std::holds_alternative<Slide>(joint.type);
}

}  // namespace

void forward_kinematics(const Body& body, std::span<const JointPose> pose,
                        std::span<PlacedJoint> placed) noexcept {
  // Positions are summed apart from the origin, so that a distant body rounds only once.
  const PlacedJoint base{Vec3(0), body.rotation, glm::mat3_cast(body.rotation)};
  for (std::size_t j = 0; j < body.joints.size(); ++j) {
    const Joint& joint = body.joints[j];
    const PlacedJoint& parent = j == 0 ? base : placed[joint.parent];
    const Quat frame = detail::product(parent.frame, pose[j].rotation);
    placed[j] = {parent.position + parent.axes * (joint.offset + pose[j].shift), frame,
                 body.stretches.empty() ? glm::mat3_cast(frame)
                                        : parent.axes * body.stretches[j] * glm::mat3_cast(pose[j].rotation)};
  }
  for (PlacedJoint& joint : placed) joint.position += body.origin;
}

void blend(const Body& body, std::span<const JointPose> input, std::span<const JointPose> solved,
           double weight, std::span<JointPose> blended) noexcept {
  for (std::size_t j = 0; j < body.joints.size(); ++j)
    blended[j] = blend_of(body, j, input[j], input[j], solved[j], weight);
}

bool limit_rotation(const Body& body, std::span<const JointPose> input, std::span<const JointPose> last,
                    double most, std::span<JointPose> pose) noexcept {
  constexpr int most_cuts = 8;  // Within a limit, a joint does not rotate in proportion to the weight.
  const auto largest = [&] {
    double angle = 0;
    for (std::size_t j = 0; j < pose.size(); ++j) {
      if (!keeps_input(body.joints[j])) angle = std::max(angle, rotation_between(last[j], pose[j]));
    }
    return angle;
  };
  int cuts = 0;
  for (double angle = largest(); angle > most * (1 + detail::negligible) && cuts < most_cuts;
       angle = largest()) {
    const double weight = most / angle * (++cuts <= 2 ? 1 : 0.9);
    for (std::size_t j = 0; j < pose.size(); ++j) {
      const Joint& joint = body.joints[j];
      const JointContext context{bone_of(body, j), input[j]};
      JointPose between = blend_of(body, j, input[j], last[j], pose[j], weight);
      if (keeps_input(joint)) {
        between.rotation = pose[j].rotation;
      } else if (joints::turns_legally(joint.type, context,
                                       pose[j])) {  // The input may have moved the limit.
        const Vec3 shift = between.shift;
        between = project(joint.type, context, between);
        between.shift = shift;
      }
      pose[j] = between;
    }
  }
  return cuts > 0;
}

}  // namespace ik
