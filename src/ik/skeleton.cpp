#include "ik/skeleton.hpp"

#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

namespace ik {
namespace {

Mat4 world_matrix(const Mat4& parent, const Transform& local) {
  const Quat& q = local.rotation;
  const glm::dmat3 axes =
      glm::dmat3(1) + (glm::mat3_cast(q) - glm::dmat3(1)) * (1 / glm::dot(q, q));  // As if q were normalised.
  const auto carried = [&](const Vec3& v) { return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z; };
  return {carried(axes[0] * local.scale.x), carried(axes[1] * local.scale.y),
          carried(axes[2] * local.scale.z), carried(local.translation) + parent[3]};
}

}  // namespace

std::vector<Transform> rest_locals(const Skeleton& skeleton) {
  std::vector<Transform> locals;
  locals.reserve(skeleton.nodes.size());
  for (const Node& node : skeleton.nodes) locals.push_back(node.rest);
  return locals;
}

std::vector<Mat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> locals) {
  if (locals.size() != skeleton.nodes.size())
    throw std::invalid_argument("a skeleton needs one transform a node");
  std::vector<Mat4> worlds(locals.size(), Mat4(1));
  for (std::size_t i = 0; i < locals.size(); ++i) {
    const int parent = skeleton.nodes[i].parent;
    worlds[i] = world_matrix(parent < 0 ? skeleton.placement : worlds.at(parent), locals[i]);
  }
  return worlds;
}

void update_matrices(const Skeleton& skeleton, std::span<const Transform> locals, int top,
                     std::span<Mat4> worlds) {
  std::vector<bool> moved(locals.size());
  for (auto i = static_cast<std::size_t>(top); i < locals.size(); ++i) {
    const int parent = skeleton.nodes[i].parent;
    moved[i] = static_cast<int>(i) == top || (parent >= 0 && moved[parent]);
    if (moved[i]) worlds[i] = world_matrix(parent < 0 ? skeleton.placement : worlds[parent], locals[i]);
  }
}

}  // namespace ik
