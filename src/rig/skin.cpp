#include "rig/skin.hpp"

#include <glm/mat4x3.hpp>

namespace rig {

std::vector<PosedVertex> pose_mesh(const Mesh& mesh, std::span<const ik::Mat4> matrices, double scale) {
  std::vector<glm::mat4x3> bones;
  bones.reserve(mesh.bones.size());
  for (const Bone& bone : mesh.bones) bones.emplace_back(matrices[bone.node] * bone.inverse_bind * scale);
  std::vector<PosedVertex> posed;
  posed.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) {
    glm::mat4x3 blend = bones[vertex.bones[0]] * vertex.weights[0];
    for (int i = 1; i < 4; ++i) {
      if (vertex.weights[i] > 0) blend += bones[vertex.bones[i]] * vertex.weights[i];
    }
    posed.push_back({blend * glm::vec4(vertex.position, 1), blend * glm::vec4(vertex.normal, 0), vertex.uv,
                     vertex.color});
  }
  return posed;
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
