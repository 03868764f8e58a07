#include "play/posing.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "play/compile.hpp"

namespace play {
namespace {

/// The rotation in axes that may be scaled; none if they are squashed.
Quat turn_in(ik::Mat3 axes) {
  if (!(glm::determinant(axes) > 0) || !std::isfinite(glm::determinant(axes))) return ik::no_turn;
  for (int i = 0; i < 3; ++i) axes[i] = glm::normalize(axes[i]);
  return glm::normalize(glm::quat_cast(axes));
}

const ik::Mat4& parent_in(const Frame& frame, const std::vector<ik::Mat4>& matrices, int node) {
  const ik::Skeleton& skeleton = frame.compiled->skeleton;
  const int parent = skeleton.nodes[node].parent;
  return parent < 0 ? skeleton.placement : matrices[parent];
}

}  // namespace

ik::Carrier carrier_of(const Frame& frame, int node) {
  return ik::carrier_of(parent_in(frame, frame.compiled->at_rest, node),
                        parent_in(frame, frame.matrices, node));
}

Placement placement_of(const Frame& frame, int node) {
  const ik::Carrier carrier = carrier_of(frame, node);
  const Quat from_rest =
      frame.locals[node].rotation * glm::conjugate(frame.compiled->skeleton.nodes[node].rest.rotation);
  return {node_position(frame, node), turn_in(ik::Mat3(carrier.posed) * glm::mat3_cast(from_rest) *
                                              glm::inverse(ik::Mat3(carrier.at_rest)))};
}

void turn_node(Frame& frame, int node, const Quat& turn) {
  if (ik::squared(ik::turn_vector(turn)) < 1e-24) return;
  const ik::Mat3 parent(parent_in(frame, frame.matrices, node));
  Quat& rotation = frame.locals[node].rotation;
  rotation = glm::normalize(turn_in(glm::inverse(parent) * glm::mat3_cast(turn) * parent) * rotation);
  frame.turned_nodes.insert(node);
  place_nodes(frame, node);
}

void move_node(Frame& frame, int node, const Vec3& move) {
  const Vec3 local = glm::inverse(ik::Mat3(parent_in(frame, frame.matrices, node))) * move;
  if (ik::squared(move) < 1e-24 || !std::isfinite(ik::squared(local))) return;
  frame.locals[node].translation += local;
  frame.moved_nodes.insert(node);
  place_nodes(frame, node);
}

void place_nodes(Frame& frame, int top) {
  ik::update_matrices(frame.compiled->skeleton, frame.locals, top, frame.matrices);
}

double limb_length(const Frame& frame, const Limb& limb) {
  double length = 0;
  for (std::size_t j = 1; j < limb.nodes.size(); ++j)
    length += glm::distance(node_position(frame, limb.nodes[j - 1]), node_position(frame, limb.nodes[j]));
  return length;
}

}  // namespace play
