#include "ik/chain.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

namespace ik {
namespace {

void require_fit(const Chain& chain, const Pose& pose) {
  if (pose.joints.empty() || pose.rotations.size() + 1 != chain.rest.size()) {
    throw std::invalid_argument("a pose needs a root and one rotation a bone");
  }
}

Quat shortest_arc(const Quat& from, const Quat& to, double weight) {
  return turn_by(weight * turn_vector(to * glm::conjugate(from))) * from;
}

bool arc_is_legal(const Limit& limit, const Vec3& bone, const Quat& from, const Quat& to) {
  constexpr int samples = 16;
  for (int i = 1; i < samples; ++i) {
    if (!allows(limit, bone, shortest_arc(from, to, static_cast<double>(i) / samples))) return false;
  }
  return true;
}

/// The swings that a cone allows form a disc of turn vectors, so the line between two of them is legal.
Quat through_cone(const Vec3& bone, const Quat& from, const Quat& to, double weight) {
  const Quat from_swing = turn_between(bone, from * bone);
  const Quat to_swing = turn_between(bone, to * bone);
  const Quat swing = turn_by(glm::mix(turn_vector(from_swing), turn_vector(to_swing), weight));
  return swing * shortest_arc(glm::conjugate(from_swing) * from, glm::conjugate(to_swing) * to, weight);
}

}  // namespace

Pose rest_pose(const Chain& chain) {
  if (chain.rest.empty()) return {};
  return {chain.rest, std::vector<Quat>(chain.rest.size() - 1, no_turn)};
}

void forward_kinematics(const Chain& chain, Pose& pose) {
  require_fit(chain, pose);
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

Quat blend(const Limit& limit, const Vec3& bone, const Quat& input, const Quat& solved, double weight) {
  if (weight <= 0) return input;
  if (weight >= 1) return solved;
  const Quat shortest = shortest_arc(input, solved, weight);
  if (std::holds_alternative<Free>(limit) || !allows(limit, bone, input) || !allows(limit, bone, solved)) {
    return shortest;
  }
  if (const auto* hinge = std::get_if<Hinge>(&limit)) {
    if (spins_freely(*hinge)) return shortest;
    const double angle = glm::mix(hinge_angle(*hinge, input), hinge_angle(*hinge, solved), weight);
    return turn_about(unit_axis(*hinge), angle);
  }
  if (arc_is_legal(limit, bone, input, solved)) return constrain(limit, bone, shortest);
  return through_cone(bone, input, solved, weight);
}

Pose blend(const Chain& chain, const Pose& input, const Pose& solved, double weight) {
  require_fit(chain, input);
  require_fit(chain, solved);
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
