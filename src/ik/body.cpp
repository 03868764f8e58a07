#include "ik/body.hpp"

#include <glm/gtc/quaternion.hpp>

namespace ik {

void forward_kinematics(const Body& body, std::span<const JointPose> pose,
                        std::span<PlacedJoint> placed) noexcept {
  // Positions are summed apart from the origin, so that a distant body rounds only once.
  const PlacedJoint base{Vec3(0), body.rotation, glm::mat3_cast(body.rotation)};
  for (std::size_t j = 0; j < body.joints.size(); ++j) {
    const Joint& joint = body.joints[j];
    const PlacedJoint& parent = j == 0 ? base : placed[joint.parent];
    const Mat3 before = body.stretches.empty() ? parent.axes : parent.axes * body.stretches[j];
    placed[j] = {parent.position + parent.axes * (joint.offset + pose[j].shift),
                 parent.frame * pose[j].rotation, before * glm::mat3_cast(pose[j].rotation)};
  }
  for (PlacedJoint& joint : placed) joint.position += body.origin;
}

void blend(const Body& body, std::span<const JointPose> input, std::span<const JointPose> solved,
           double weight, std::span<JointPose> blended) noexcept {
  const auto blend_one = [&](std::size_t j, const Vec3& to_child) {
    const Vec3& bone = squared(body.joints[j].bone) > 0 ? body.joints[j].bone : to_child;
    blended[j] = blend_joint(body.joints[j].type, {bone, input[j]}, input[j], solved[j], weight);
  };
  // Children come after their parent, and its first child, which gives it its bone, is met last.
  for (std::size_t j = 0; j < body.joints.size(); ++j) blend_one(j, Vec3(0));
  for (std::size_t child = body.joints.size(); child-- > 1;)
    blend_one(body.joints[child].parent, body.joints[child].offset);
}

}  // namespace ik
