#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <utility>

#include "rig/import/allowance.hpp"
#include "rig/import/gltf_parts.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/numbers.hpp"
#include "rig/skin.hpp"

namespace rig::gltf {
namespace {

enum Mode { triangles = 4, strip = 5, fan = 6 };

struct Primitive {
  const Document& document;
  const Json& json;
  std::vector<std::string>& warnings;
  std::optional<Unpacked> unpacked;
};

bool has_attribute(const Primitive& primitive, const std::string& name) {
  return primitive.json.at("attributes").contains(name);
}

std::size_t attribute_width(const Primitive& primitive, const std::string& name) {
  const Json& type =
      item(primitive.document, "accessors", primitive.json.at("attributes").at(name)).at("type");
  for (std::size_t width = 2; width <= 4; ++width) {
    if (type == accessor_type(width)) return width;
  }
  base::fail("a mesh's {} is not a vector", name);
}

/// Parts that the attribute lacks are 0.
std::vector<glm::dvec4> read_vectors(const Primitive& primitive, const std::string& name) {
  const std::size_t width = attribute_width(primitive, name);
  const std::vector<double> numbers =
      primitive.unpacked && primitive.unpacked->attributes.contains(name)
          ? primitive.unpacked->attributes.at(name)
          : read_accessor(primitive.document, primitive.json["attributes"][name], width);
  std::vector<glm::dvec4> vectors(numbers.size() / width, glm::dvec4(0));
  for (std::size_t i = 0; i < vectors.size(); ++i)
    std::copy_n(&numbers[i * width], width, glm::value_ptr(vectors[i]));
  return vectors;
}

std::vector<Vertex> read_vertices(const Primitive& primitive, const Paint& paint, std::size_t bones,
                                  Allowance& allowance) {
  std::vector<Vertex> vertices;
  const std::vector<glm::dvec4> positions = read_vectors(primitive, "POSITION");
  spend(allowance, positions.size());
  for (const glm::dvec4& position : positions) vertices.emplace_back(unweighted_vertex).position = position;
  const auto read = [&](const std::string& name) {
    if (!has_attribute(primitive, name)) return std::vector<glm::dvec4>();
    std::vector<glm::dvec4> vectors = read_vectors(primitive, name);
    if (vectors.size() != vertices.size()) base::fail("a mesh's {} and POSITION differ in length", name);
    return vectors;
  };
  for (std::size_t i = 0; const glm::dvec4& normal : read("NORMAL"))
    vertices[i++].normal = ik::direction_or(normal, {0, 1, 0});
  for (std::size_t i = 0; const glm::dvec4& uv : read(paint.uv_attribute))
    vertices[i++].uv = paint.uv_transform * ik::Vec3(uv.x, uv.y, 1);
  for (std::size_t i = 0; const glm::dvec4& color : read("COLOR_0")) {
    vertices[i++].color =
        glm::convertLinearToSRGB(glm::vec3(unit_range(color.r), unit_range(color.g), unit_range(color.b)));
  }
  for (int set = 0; bones > 0; ++set) {
    const auto joints = read(fmt::format("JOINTS_{}", set)), weights = read(fmt::format("WEIGHTS_{}", set));
    if (joints.empty() || weights.empty()) break;
    if (set > 0) spend(allowance, vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      for (int part = 0; part < 4; ++part) {
        if (!(weights[i][part] > 0)) continue;
        const double joint = joints[i][part];
        if (!is_index(joint, bones))
          base::fail("a vertex follows joint {} of a skin that has {}", joint, bones);
        add_weight(vertices[i], static_cast<std::size_t>(joint), weights[i][part], primitive.warnings);
      }
    }
  }
  return vertices;
}

std::vector<std::uint32_t> read_triangles(const Primitive& primitive, Mode mode, std::size_t vertices,
                                          Allowance& allowance) {
  std::vector<double> corners;
  if (primitive.unpacked) {
    corners = primitive.unpacked->indices;
    mode = triangles;
  } else if (primitive.json.contains("indices")) {
    corners = read_accessor(primitive.document, primitive.json["indices"], 1);
  } else {
    corners.resize(vertices);
    std::iota(corners.begin(), corners.end(), 0.0);
  }
  spend(allowance, corners.size() * (mode == triangles ? 1 : 3));
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i + 2 < corners.size(); i += mode == triangles ? 3 : 1) {
    std::array triangle{corners[mode == fan ? 0 : i], corners[i + 1], corners[i + 2]};
    if (mode == strip && i % 2 == 1) std::swap(triangle[1], triangle[2]);
    for (const double corner : triangle) {
      if (!is_index(corner, vertices)) base::fail("a triangle uses a vertex that its mesh lacks");
      indices.push_back(static_cast<std::uint32_t>(corner));
    }
  }
  return indices;
}

std::vector<Bone> read_bones(const Document& document, const Json& skin, std::span<const int> places) {
  std::vector<Bone> bones;
  for (const Json& joint : list(skin, "joints"))
    bones.push_back({places[checked_index(document, "nodes", joint)]});
  if (bones.empty()) base::fail("a skin has no joints");
  if (skin.contains("inverseBindMatrices")) {
    const std::vector<double> matrices = read_accessor(document, skin["inverseBindMatrices"], 16);
    if (matrices.size() < 16 * bones.size()) base::fail("a skin has fewer bind matrices than joints");
    for (std::size_t i = 0; i < bones.size(); ++i) bones[i].inverse_bind = glm::make_mat4(&matrices[16 * i]);
  }
  return bones;
}

Mesh read_primitive(Primitive primitive, Mode mode, const Paint& paint, const std::vector<Bone>& bones,
                    Allowance& allowance) {
  if (const Json* draco = find_extension(primitive.json, "KHR_draco_mesh_compression"))
    primitive.unpacked = unpack_draco(primitive.document, primitive.json, *draco);
  spend(allowance, bones.size());
  Mesh mesh{.bones = bones, .color = paint.color, .texture = paint.texture, .wrap = paint.wrap};
  mesh.vertices = read_vertices(primitive, paint, bones.size(), allowance);
  mesh.indices = read_triangles(primitive, mode, mesh.vertices.size(), allowance);
  if (!has_attribute(primitive, "NORMAL")) compute_normals(mesh);
  return mesh;
}

}  // namespace

void read_meshes(const Document& document, std::span<const int> places, const os::Path& folder, Rig& rig) {
  Textures textures;
  Allowance allowance = mesh_allowance;
  for (int carrier = 0; carrier < std::ssize(rig.file_nodes); ++carrier) {
    const Json& node = list(document.json, "nodes")[rig.file_nodes[carrier]];
    if (!node.contains("mesh")) continue;
    std::vector<Bone> bones;
    if (node.contains("skin")) bones = read_bones(document, item(document, "skins", node["skin"]), places);
    for (const Json& primitive : list(item(document, "meshes", node["mesh"]), "primitives")) {
      const Json mode = primitive.value("mode", Json(triangles));
      if (!primitive.at("attributes").contains("POSITION")) continue;
      if (mode != triangles && mode != strip && mode != fan) {
        rig.warnings.emplace_back("its points and lines are left out");
        continue;
      }
      Paint paint;
      if (primitive.contains("material")) {
        paint = read_paint(document, item(document, "materials", primitive["material"]), folder, textures,
                           rig.warnings);
      }
      Mesh mesh =
          read_primitive({document, primitive, rig.warnings}, mode.get<Mode>(), paint, bones, allowance);
      if (mesh.indices.empty()) continue;
      finish_mesh(mesh, carrier);
      rig.meshes.push_back(std::move(mesh));
    }
  }
}

}  // namespace rig::gltf
