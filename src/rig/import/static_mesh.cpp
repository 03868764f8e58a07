#include "rig/import/static_mesh.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>

#include "base/error.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/outside_files.hpp"
#include "rig/import/texture.hpp"

namespace rig {
namespace {

glm::vec3 mean_color(const base::Image& image, const aiMesh& mesh) {
  glm::dvec3 sum(0);
  for (unsigned v = 0; v < mesh.mNumVertices; ++v) {
    const aiVector3D& uv = mesh.mTextureCoords[0][v];
    const auto at = [](float place, int side) {
      return static_cast<std::size_t>(unit_range(place - std::floor(place)) * static_cast<float>(side - 1));
    };
    const std::uint8_t* texel =
        &image.rgba[4 * (at(-uv.y, image.height) * image.width + at(uv.x, image.width))];
    sum += glm::dvec3(texel[0], texel[1], texel[2]);
  }
  return sum / (255.0 * std::max(1U, mesh.mNumVertices));
}

std::optional<glm::vec3> own_color(const aiMaterial& material, const aiMesh& mesh, const os::Path& folder,
                                   Textures& textures) {
  if (aiString name;
      mesh.HasTextureCoords(0) && material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
    std::vector<std::string> of_tint;  // A tint that is left out is not worth a notice.
    const auto image = load_texture(
        textures, name.C_Str(), [&] { return read_texture_file(name.C_Str(), folder, of_tint); }, of_tint);
    return image ? std::optional(mean_color(*image, mesh)) : std::nullopt;
  }
  aiColor4D color;
  if (material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME) ||
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color) != AI_SUCCESS)
    return std::nullopt;
  return glm::vec3(unit_range(color.r), unit_range(color.g), unit_range(color.b));
}

struct Indexed {
  std::vector<glm::vec3> points;
  std::vector<unsigned> indices;
};

Indexed indexed(const Part& part) {
  const std::vector<glm::vec3>& corners = part.corners;
  if (!std::ranges::all_of(corners, [](const glm::vec3& corner) { return glm::length(corner) < 1e9F; }))
    base::fail("a shape has a corner that is out of range");
  if (corners.empty()) return {};
  Indexed mesh{.indices = std::vector<unsigned>(corners.size())};
  mesh.points.resize(meshopt_generateVertexRemap(mesh.indices.data(), nullptr, corners.size(), corners.data(),
                                                 corners.size(), sizeof(glm::vec3)));
  for (std::size_t i = 0; i < corners.size(); ++i) mesh.points[mesh.indices[i]] = corners[i];
  return mesh;
}

/// No point of the surface moves by much more than `error`.
void simplify(Indexed& mesh, double error) {
  if (mesh.indices.empty()) return;
  const float* points = &mesh.points[0].x;
  const double extent = meshopt_simplifyScale(points, mesh.points.size(), sizeof(glm::vec3));
  if (extent <= 0) return;
  mesh.indices.resize(meshopt_simplify(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), points,
                                       mesh.points.size(), sizeof(glm::vec3), 0,
                                       static_cast<float>(std::min(error / extent, 0.05)), 0, nullptr));
}

/// A corner's normal is the mean of those faces round it that meet its own without a crease.
Mesh with_normals(const Indexed& source) {
  constexpr float crease = 0.75F;  // The cosine of about 40 degrees.
  constexpr std::size_t most_faces = 24;
  std::vector<glm::vec3> faces;
  std::vector<std::vector<std::size_t>> around(source.points.size());
  for (std::size_t first = 0; first < source.indices.size(); first += 3) {
    const auto point = [&](std::size_t i) { return source.points[source.indices[first + i]]; };
    for (std::size_t i = 0; i < 3; ++i) {
      if (auto& list = around[source.indices[first + i]]; list.size() < most_faces)
        list.push_back(faces.size());
    }
    faces.push_back(glm::cross(point(1) - point(0), point(2) - point(0)));
  }
  Mesh mesh;
  for (std::size_t i = 0; i < source.indices.size(); ++i) {
    const glm::vec3& own = faces[i / 3];
    glm::vec3 sum(0);
    for (const std::size_t face : around[source.indices[i]]) {
      if (glm::dot(faces[face], own) > crease * glm::length(faces[face]) * glm::length(own))
        sum += faces[face];
    }
    Vertex& vertex = mesh.vertices.emplace_back(unweighted_vertex);
    vertex.position = source.points[source.indices[i]];
    vertex.normal = ik::direction_or(sum, ik::direction_or(own, {0, 0, 1}));
    mesh.indices.push_back(static_cast<std::uint32_t>(i));
  }
  return mesh;
}

}  // namespace

std::vector<Part> read_static_mesh(const os::Path& path) {
  const std::string extension = os::extension(path);
  if (extension != ".stl" && extension != ".obj" && extension != ".dae")
    base::fail("it is not an STL, OBJ or DAE file");
  if (std::error_code ignored; std::filesystem::file_size(path, ignored) > max_file_megabytes << 20U)
    base::fail("it is larger than the limit of {} MB", max_file_megabytes);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene =
      importer.ReadFile(os::to_text(path), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                               aiProcess_PreTransformVertices);
  if (!scene) base::fail("{:.100}", importer.GetErrorString());

  Textures textures;
  std::vector<Part> parts;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    Part part;
    if (extension != ".stl")
      part.color = own_color(*scene->mMaterials[mesh->mMaterialIndex], *mesh, path.parent_path(), textures);
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      for (unsigned i = 0; face.mNumIndices == 3 && i < 3; ++i) {
        const aiVector3D& point = mesh->mVertices[face.mIndices[i]];
        part.corners.emplace_back(point.x, point.y, point.z);
      }
    }
    if (!part.corners.empty()) parts.push_back(std::move(part));
  }
  if (parts.empty()) base::fail("it has no triangles");
  return parts;
}

std::vector<Mesh> simplified_meshes(std::span<const Part> parts, double size) {
  constexpr std::size_t most_triangles = 24'000;
  constexpr double least_error = 1.0 / 8000;  // Of the size.
  constexpr int most_rounds = 5;
  std::vector<Indexed> all;
  all.reserve(parts.size());
  for (const Part& part : parts) all.push_back(indexed(part));
  for (int round = 0; round < most_rounds; ++round) {
    std::size_t corners = 0;
    for (const Indexed& mesh : all) corners += mesh.indices.size();
    if (corners <= 3 * most_triangles) break;
    for (Indexed& mesh : all) simplify(mesh, std::ldexp(least_error * size, round));
  }
  std::vector<Mesh> meshes;
  meshes.reserve(all.size());
  for (const Indexed& mesh : all) meshes.push_back(with_normals(mesh));
  return meshes;
}

}  // namespace rig
