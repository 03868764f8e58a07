#include "rig/skin.hpp"

namespace rig {

std::vector<glm::vec3> skin_positions(const Mesh& mesh, std::span<const ik::Mat4> world_matrices) {
  std::vector<ik::Mat4> bones;
  bones.reserve(mesh.bones.size());
  for (const Bone& bone : mesh.bones) bones.push_back(world_matrices[bone.node] * bone.inverse_bind);
  std::vector<glm::vec3> positions;
  positions.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) {
    ik::Vec3 sum{0};
    for (int i = 0; i < 4; ++i) {
      const double weight = vertex.weights[i];
      if (weight > 0) sum += weight * ik::transform_point(bones[vertex.bones[i]], vertex.position);
    }
    positions.emplace_back(sum);
  }
  return positions;
}

void compute_normals(Mesh& mesh) {
  std::vector<ik::Vec3> sums(mesh.vertices.size(), ik::Vec3(0));
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](int i) { return ik::Vec3(mesh.vertices[mesh.indices[first + i]].position); };
    const ik::Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (int i = 0; i < 3; ++i) sums[mesh.indices[first + i]] += area;
  }
  for (std::size_t i = 0; i < sums.size(); ++i)
    mesh.vertices[i].normal = ik::direction_or(sums[i], {0, 1, 0});
}

}  // namespace rig
