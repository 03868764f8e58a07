#include "ik/chain.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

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
  pose.joints.resize(chain.rest.size());
  Quat frame = no_turn;
  Vec3 from_root(0);  // Summed apart from the root, so that a distant chain rounds only once.
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    frame *= pose.rotations[i];
    from_root += frame * (chain.rest[i + 1] - chain.rest[i]);
    pose.joints[i + 1] = pose.joints[0] + from_root;
  }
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
    pose.rotations[i] = blend(limit, bone, input.rotations[i], solved.rotations[i], weight);
  }
  forward_kinematics(chain, pose);
  return pose;
}

}  // namespace ik
