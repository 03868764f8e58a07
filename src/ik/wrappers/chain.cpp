#include "ik/chain.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

#include "ik/body.hpp"

namespace ik {
namespace {

void require_root_and_rotations(const Chain& chain, const Pose& pose) {
  if (pose.joints.empty() || pose.rotations.size() + 1 != chain.rest.size()) {
    throw std::invalid_argument("a pose needs a root and one rotation a bone");
  }
}

}  // namespace

Pose rest_pose(const Chain& chain) {
  if (chain.rest.empty()) return {};
  return {chain.rest, std::vector<Quat>(chain.rest.size() - 1, no_turn)};
}

void forward_kinematics(const Chain& chain, Pose& pose) {
  require_root_and_rotations(chain, pose);
  std::vector<Joint> joints(chain.rest.size());
  std::vector<JointPose> posed(joints.size());
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    joints[i + 1] = {static_cast<int>(i), chain.rest[i + 1] - chain.rest[i]};
    posed[i].rotation = pose.rotations[i];
  }
  std::vector<PlacedJoint> placed(joints.size());
  forward_kinematics({joints, pose.joints[0]}, posed, placed);
  pose.joints.resize(joints.size());
  std::ranges::transform(placed, pose.joints.begin(), &PlacedJoint::position);
}

Reach reach(const Chain& chain) {
  double total = 0;
  double longest = 0;
  for (std::size_t i = 1; i < chain.rest.size(); ++i) {
    const double length = glm::distance(chain.rest[i - 1], chain.rest[i]);
    total += length;
    longest = std::max(longest, length);
  }
  return {std::max(0.0, 2 * longest - total), total};
}

Pose blend(const Chain& chain, const Pose& input, const Pose& solved, double weight) {
  require_root_and_rotations(chain, input);
  require_root_and_rotations(chain, solved);
  Pose pose = weight >= 1 ? solved : input;
  if (weight > 0 && weight < 1) pose.joints[0] += weight * (solved.joints[0] - input.joints[0]);
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    const Limit limit = i < chain.limits.size() ? chain.limits[i] : Free{};
    const Vec3 bone = chain.rest[i + 1] - chain.rest[i];
    pose.rotations[i] = blend_joint(joint_type(limit), {bone, {input.rotations[i]}}, {input.rotations[i]},
                                    {solved.rotations[i]}, weight)
                            .rotation;
  }
  forward_kinematics(chain, pose);
  return pose;
}

}  // namespace ik
