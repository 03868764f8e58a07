#include "rig/import/assimp_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/outside_files.hpp"
#include "rig/import/texture.hpp"
#include "rig/skin.hpp"

namespace rig {
namespace {

glm::vec3 to_vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }
glm::vec4 to_vector(const aiColor4D& c) { return {c.r, c.g, c.b, c.a}; }

Mesh read_shape(const aiMesh& source) {
  Mesh mesh;
  mesh.vertices.resize(source.mVertices ? source.mNumVertices : 0);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    Vertex& vertex = mesh.vertices[i];
    vertex.position = to_vector(source.mVertices[i]);
    if (source.mNormals) vertex.normal = ik::direction_or(to_vector(source.mNormals[i]), {0, 1, 0});
    if (const aiVector3D* uvs = source.mTextureCoords[0]) vertex.uv = {uvs[i].x, 1 - uvs[i].y};
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
  }
  if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= mesh.vertices.size(); })) {
    base::fail("a triangle uses a vertex that its mesh lacks");
  }
  if (!source.mNormals) compute_normals(mesh);
  return mesh;
}

std::uint16_t add_bone(Mesh& mesh, const Bone& bone) {
  if (mesh.bones.size() > UINT16_MAX) base::fail("a mesh has more than the limit of 65,536 bones");
  mesh.bones.push_back(bone);
  return static_cast<std::uint16_t>(mesh.bones.size() - 1);
}

/// A vertex keeps its four strongest bones; one with none follows `carrier`. Unused bones are left out.
void read_skin(const aiMesh& source, const NodeIndex& index, int carrier, Mesh& mesh) {
  for (Vertex& vertex : mesh.vertices) vertex.weights = glm::vec4(0);
  for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
    const auto node = index.find(bone->mName.C_Str());
    const std::span weights(bone->mWeights, bone->mNumWeights);
    const auto counts = [&](const aiVertexWeight& w) {
      return w.mWeight > 0 && w.mVertexId < mesh.vertices.size();
    };
    if (node == index.end() || std::ranges::none_of(weights, counts)) continue;
    const std::uint16_t number = add_bone(mesh, {node->second, to_matrix(bone->mOffsetMatrix)});
    for (const aiVertexWeight& weight : weights) {
      if (!counts(weight)) continue;
      Vertex& vertex = mesh.vertices[weight.mVertexId];
      int weakest = 0;
      for (int i = 1; i < 4; ++i) weakest = vertex.weights[i] < vertex.weights[weakest] ? i : weakest;
      if (weight.mWeight <= vertex.weights[weakest]) continue;
      vertex.weights[weakest] = weight.mWeight;
      vertex.bones[weakest] = number;
    }
  }
  const std::size_t skin_bones = mesh.bones.size();
  for (Vertex& vertex : mesh.vertices) {
    if (vertex.weights[0] == 0) {
      if (mesh.bones.size() == skin_bones) add_bone(mesh, {carrier});
      vertex.bones[0] = static_cast<std::uint16_t>(skin_bones);
      vertex.weights[0] = 1;
    }
    vertex.weights /= glm::dot(vertex.weights, glm::vec4(1));
  }
}

/// Joins equal vertices, which FBX repeats for every corner, so that each is skinned once.
void weld(Mesh& mesh) {
  std::unordered_map<std::string_view, std::uint32_t> numbers(mesh.vertices.size());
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

/// Exporters often write the absolute path on the artist's machine, so the bare name is tried too.
std::string read_texture_file(const os::Path& folder, std::string name, std::vector<std::string>& warnings) {
  std::ranges::replace(name, '\\', '/');
  const os::Path written = os::to_path(base::valid_utf8(name));
  for (const os::Path& path : {folder / written, folder / written.filename()}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) return read_named_file(path, folder, warnings);
  }
  base::fail("the file is missing");
}

std::shared_ptr<const base::Image> read_texture(const aiScene& scene, const std::string& name,
                                                const MaterialRules& rules, Rig& rig) {
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
  try {
    // An embedded texture's width is its size in bytes.
    return std::make_shared<base::Image>(
        embedded ? decode_texture({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
                 : decode_texture(
                       read_texture_file(rules.folder, rules.gltf ? decode_uri(name) : name, rig.warnings)));
  } catch (const base::Error& error) {
    rig.warnings.push_back(fmt::format(R"({}texture "{}" is left out: {})", embedded ? "embedded " : "",
                                       base::valid_utf8(name), error.what()));
    return nullptr;
  }
}

/// Vertex colours count as their mean.
glm::vec4 read_color(const aiMesh& source, const aiMaterial& material, bool textured, bool gltf) {
  aiColor4D diffuse(1, 1, 1, 1);
  if (gltf || !textured) material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
  glm::vec4 color = to_vector(diffuse);
  if (gltf && source.mColors[0]) {
    glm::dvec4 sum{0};
    for (const aiColor4D& tint : std::span(source.mColors[0], source.mNumVertices)) sum += to_vector(tint);
    color *= glm::vec4(sum / static_cast<double>(source.mNumVertices));
  }
  for (int i = 0; i < 4; ++i) color[i] = std::fmin(std::fmax(color[i], 0.0F), 1.0F);
  return gltf ? glm::convertLinearToSRGB(color) : color;
}

}  // namespace

void read_meshes(const aiScene& scene, std::span<const aiNode* const> nodes, const NodeIndex& index,
                 const MaterialRules& rules, Rig& rig) {
  std::map<std::string, std::shared_ptr<const base::Image>> textures;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!nodes[node]) continue;
    for (const unsigned number : std::span(nodes[node]->mMeshes, nodes[node]->mNumMeshes)) {
      const aiMesh& source = *scene.mMeshes[number];
      Mesh mesh = read_shape(source);
      if (mesh.indices.empty()) continue;
      read_skin(source, index, static_cast<int>(node), mesh);
      weld(mesh);

      const aiMaterial& material = *scene.mMaterials[source.mMaterialIndex];
      if (aiString name; material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == aiReturn_SUCCESS) {
        const auto [entry, added] = textures.try_emplace(name.C_Str());
        if (added) entry->second = read_texture(scene, entry->first, rules, rig);
        mesh.texture = entry->second;
      }
      mesh.color = read_color(source, material, mesh.texture != nullptr, rules.gltf);
      rig.meshes.push_back(std::move(mesh));
    }
  }
}

}  // namespace rig
