#include "play/posing.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "ik/cut.hpp"

namespace play {
namespace {

/// The rotation in axes that may be scaled; none if they are squashed.
Quat turn_in(ik::Mat3 axes) {
  if (!(glm::determinant(axes) > 0) || !std::isfinite(glm::determinant(axes))) return ik::no_turn;
  for (int i = 0; i < 3; ++i) axes[i] = glm::normalize(axes[i]);
  return glm::normalize(glm::quat_cast(axes));
}

}  // namespace

Placement placement_of(const ik::Skeleton& skeleton, std::span<const ik::Transform> locals, int node) {
  const ik::Carrier carrier = ik::carrier_of(skeleton, locals, node);
  const Quat from_rest = locals[node].rotation * glm::conjugate(skeleton.nodes[node].rest.rotation);
  return {
      ik::transform_point(carrier.posed, locals[node].translation),
      turn_in(ik::Mat3(carrier.posed) * glm::mat3_cast(from_rest) * glm::inverse(ik::Mat3(carrier.at_rest)))};
}

void turn_node(const ik::Skeleton& skeleton, Frame& frame, int node, const Quat& turn) {
  if (ik::squared(ik::turn_vector(turn)) < 1e-24) return;
  const ik::Mat3 parent(ik::carrier_of(skeleton, frame.locals, node).posed);
  Quat& rotation = frame.locals[node].rotation;
  rotation = glm::normalize(turn_in(glm::inverse(parent) * glm::mat3_cast(turn) * parent) * rotation);
  frame.turned_nodes.insert(node);
}

void move_node(const ik::Skeleton& skeleton, Frame& frame, int node, const Vec3& move) {
  const Vec3 local = glm::inverse(ik::Mat3(ik::carrier_of(skeleton, frame.locals, node).posed)) * move;
  if (ik::squared(move) < 1e-24 || !std::isfinite(ik::squared(local))) return;
  frame.locals[node].translation += local;
  frame.moved_nodes.insert(node);
}

double limb_length(const Frame& frame, const Limb& limb) {
  double length = 0;
  for (std::size_t j = 1; j < limb.nodes.size(); ++j)
    length += glm::distance(node_position(frame, limb.nodes[j - 1]), node_position(frame, limb.nodes[j]));
  return length;
}

}  // namespace play
