#include "ik/skeleton.hpp"

#include <stdexcept>

#include "ik/core/stretch.hpp"

namespace ik {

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
    worlds[i] = (parent < 0 ? skeleton.placement : worlds.at(parent)) * detail::matrix_of(locals[i]);
  }
  return worlds;
}

}  // namespace ik
