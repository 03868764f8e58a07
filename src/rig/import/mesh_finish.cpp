#include "rig/import/mesh_finish.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"

namespace rig {
namespace {

std::uint16_t bone_number(std::size_t bone) {
  if (bone > UINT16_MAX) base::fail("a mesh has more than the limit of 65,536 bones");
  return static_cast<std::uint16_t>(bone);
}

void weld(Mesh& mesh) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  std::vector<Vertex> distinct;
  for (std::uint32_t& index : mesh.indices) {
    const Vertex& vertex = mesh.vertices[index];
    const auto [entry, added] = numbers.try_emplace({reinterpret_cast<const char*>(&vertex), sizeof vertex},
                                                    static_cast<std::uint32_t>(distinct.size()));
    if (added) distinct.push_back(vertex);
    index = entry->second;
  }
  mesh.vertices = std::move(distinct);
}

void drop_unused_bones(Mesh& mesh) {
  std::vector<bool> used(mesh.bones.size());
  for (const Vertex& vertex : mesh.vertices) {
    for (int i = 0; i < 4; ++i) {
      if (vertex.weights[i] > 0) used[vertex.bones[i]] = true;
    }
  }
  std::vector<Bone> kept;
  std::vector<std::uint16_t> places(used.size());
  for (std::size_t bone = 0; bone < used.size(); ++bone) {
    if (!used[bone]) continue;
    places[bone] = static_cast<std::uint16_t>(kept.size());
    kept.push_back(mesh.bones[bone]);
  }
  for (Vertex& vertex : mesh.vertices) {
    for (std::uint16_t& bone : vertex.bones) bone = places[bone];
  }
  mesh.bones = std::move(kept);
}

}  // namespace

void add_weight(Vertex& vertex, std::size_t bone, double weight, std::vector<std::string>& warnings) {
  constexpr double visible_weight = 0.05;
  constexpr std::string_view loss = "some vertices follow more than four bones, and keep the strongest four";

  int weakest = 0;
  for (int i = 1; i < 4; ++i) weakest = vertex.weights[i] < vertex.weights[weakest] ? i : weakest;
  const bool lost = std::min<double>(weight, vertex.weights[weakest]) > visible_weight;
  if (lost && (warnings.empty() || warnings.back() != loss)) warnings.emplace_back(loss);
  if (static_cast<float>(weight) > vertex.weights[weakest]) {
    vertex.weights[weakest] = static_cast<float>(weight);
    vertex.bones[weakest] = bone_number(bone);
  }
}

void finish_mesh(Mesh& mesh, int carrier) {
  weld(mesh);
  mesh.node = carrier;
  mesh.bones.push_back({carrier});
  for (Vertex& vertex : mesh.vertices) {
    if (vertex.weights[0] == 0) {
      vertex.bones[0] = bone_number(mesh.bones.size() - 1);
      vertex.weights[0] = 1;
    }
    const float total = glm::dot(vertex.weights, glm::vec4(1));
    if (!std::isfinite(total)) base::fail("a skin has a weight that is out of range");
    vertex.weights /= total;
    if (!std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {0, 0};
    if (!std::isfinite(glm::length(vertex.normal))) vertex.normal = {0, 1, 0};
  }
  drop_unused_bones(mesh);
}

float unit_range(double number) { return static_cast<float>(std::fmin(std::fmax(number, 0), 1)); }

}  // namespace rig
