#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <utility>

#include "rig/import/fbx_parts.hpp"
#include "rig/import/fbx_transform.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/numbers.hpp"
#include "rig/import/triangulate.hpp"
#include "rig/skin.hpp"

namespace rig::fbx {
namespace {

/// A corner of a polygon, numbered in each of the ways by which an attribute can be mapped.
struct Corner {
  std::size_t point = 0;
  std::size_t corner = 0;
  std::size_t polygon = 0;
  std::size_t whole = 0;
};

/// Normals, texture coordinates or materials.
struct Attribute {
  std::span<const double> values;
  std::span<const double> indices;  ///< Into the values; or none, if those are mapped directly.
  std::size_t Corner::*mapping = &Corner::whole;
  std::size_t width = 1;
};

struct MeshReader {
  const Scene& scene;
  std::span<const int> nodes;
  const os::Path& folder;
  Rig& rig;
  Textures textures;
  Allowance allowance = mesh_allowance;
};

/// The polygons of one material.
struct Part {
  Paint paint;
  Attribute uvs;
  Mesh mesh;
};

Attribute read_attribute(const Record& element, const std::string& name, std::size_t width) {
  Attribute attribute{.values = numbers(child(element, name)), .width = width};
  if (text(child(element, "ReferenceInformationType")) != "Direct")
    attribute.indices = numbers(child(element, name + "Index"));
  const std::string_view mapping = text(child(element, "MappingInformationType"));
  if (mapping == "ByPolygonVertex") attribute.mapping = &Corner::corner;
  if (mapping == "ByPolygon") attribute.mapping = &Corner::polygon;
  if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") attribute.mapping = &Corner::point;
  return attribute;
}

/// Zero where the file gives none, as exporters do for the corners that an artist left unmapped.
ik::Vec3 attribute_at(const Attribute& attribute, const Corner& corner) {
  std::size_t place = corner.*attribute.mapping;
  const std::size_t count = attribute.values.size() / attribute.width;
  if (!attribute.indices.empty()) {
    const bool given = place < attribute.indices.size() && is_index(attribute.indices[place], count);
    place = given ? static_cast<std::size_t>(attribute.indices[place]) : count;
  }
  ik::Vec3 value{0};
  if (place < count)
    std::copy_n(&attribute.values[place * attribute.width], attribute.width, glm::value_ptr(value));
  return value;
}

/// The set of that name, or else the first.
Attribute read_uvs(const Record& geometry, std::string_view set) {
  constexpr std::string_view kind = "LayerElementUV";
  const auto named = std::ranges::find_if(geometry.children, [&](const Record& element) {
    return element.name == kind && text(child(element, "Name")) == set;
  });
  return read_attribute(named == geometry.children.end() ? child(geometry, kind) : *named, "UV", 2);
}

/// Gives `points` their weights, and returns the bones.
std::vector<Bone> read_skin(MeshReader& reader, const Object& model, const Object& geometry,
                            std::vector<Vertex>& points) {
  const auto warn = [&](std::string_view what) {
    reader.rig.warnings.push_back(fmt::format(R"(the skin of "{}" {})", model.name, what));
  };
  std::vector<const Object*> skins = sources(geometry, "Deformer");
  std::erase_if(skins, [](const Object* deformer) { return deformer->subkind != "Skin"; });
  if (skins.empty()) return {};
  if (skins.size() > 1) warn("has several deformers, and only the first is read");
  const std::string_view method = text(child(*skins[0]->record, "SkinningType"));
  if (method == "DualQuaternion" || method == "Blend")
    warn("uses dual quaternions, and is blended linearly instead");
  std::vector<Bone> bones;
  for (const Object* cluster : sources(*skins[0], "Deformer")) {
    const Record& record = *cluster->record;
    const auto indices = numbers(child(record, "Indexes")), weights = numbers(child(record, "Weights"));
    const auto bind = numbers(child(record, "Transform"));  // From the model's space to the bone's.
    spend(reader.allowance, 1 + indices.size());
    if (indices.empty()) continue;
    const std::vector<const Object*> joints = sources(*cluster, "Model");
    if (joints.empty() || !reader.scene.places.contains(joints[0]) || bind.size() != 16 ||
        weights.size() != indices.size()) {
      warn("has weights that lack a bone or a bind pose, which are left out");
      continue;
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (is_index(indices[i], points.size())) {
        add_weight(points[static_cast<std::size_t>(indices[i])], bones.size(), weights[i],
                   reader.rig.warnings);
      } else {
        warn("has weights for vertices that it lacks, which are left out");
        break;
      }
    }
    bones.push_back({reader.nodes[reader.scene.places.at(joints[0])], glm::make_mat4(bind.data())});
  }
  return bones;
}

std::vector<Vertex> read_points(const Record& geometry, const ik::Mat4& placement, Allowance& allowance) {
  const auto coordinates = numbers(child(geometry, "Vertices"));
  spend(allowance, 1 + coordinates.size() / 3);
  std::vector<Vertex> points(coordinates.size() / 3, unweighted_vertex);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i].position = ik::transform_point(placement, glm::make_vec3(&coordinates[3 * i]));
  return points;
}

/// Calls `visit` with the corners of each polygon, of which the last is stored as -1 - its point.
template <class Visit>
void for_each_polygon(const Record& geometry, std::size_t points, Allowance& allowance, const Visit& visit) {
  const auto listed = numbers(child(geometry, "PolygonVertexIndex"));
  spend(allowance, listed.size());
  std::vector<Corner> corners;
  for (std::size_t i = 0, polygon = 0; i < listed.size(); ++i) {
    const double point = listed[i] < 0 ? -1 - listed[i] : listed[i];
    if (!is_index(point, points)) base::fail("a polygon uses a vertex that its mesh lacks");
    corners.push_back({static_cast<std::size_t>(point), i, polygon});
    if (listed[i] >= 0 && i + 1 < listed.size()) continue;
    if (corners.size() >= 3) visit(corners);
    corners.clear();
    ++polygon;
  }
}

void read_geometry(MeshReader& reader, int place, const Object& geometry) {
  const Object& model = *reader.scene.models[place];
  const Record& record = *geometry.record;
  const ik::Mat4 placement = geometric_transform(model);
  const glm::dmat3 normal_placement = glm::transpose(glm::inverse(glm::dmat3(placement)));
  std::vector<Vertex> points = read_points(record, placement, reader.allowance);
  const std::vector<Bone> bones = read_skin(reader, model, geometry, points);
  const Attribute normals = read_attribute(child(record, "LayerElementNormal"), "Normals", 3);
  const Attribute slots = read_attribute(child(record, "LayerElementMaterial"), "Materials", 1);
  const std::vector<const Object*> materials = sources(model, "Material");

  std::map<std::size_t, Part> parts;
  const auto part_of = [&](const Corner& corner) -> Part& {
    const double given = attribute_at(slots, corner).x;
    const std::size_t slot =
        is_index(given, materials.size()) ? static_cast<std::size_t>(given) : materials.size();
    const auto [entry, added] = parts.try_emplace(slot);
    Part& part = entry->second;
    if (added) {
      spend(reader.allowance, bones.size());
      if (slot < materials.size())
        part.paint =
            read_paint(reader.scene, *materials[slot], reader.folder, reader.textures, reader.rig.warnings);
      part.uvs = read_uvs(record, part.paint.uv_set);
      part.mesh = {
          .bones = bones, .color = part.paint.color, .texture = part.paint.texture, .wrap = part.paint.wrap};
    }
    return part;
  };
  for_each_polygon(record, points.size(), reader.allowance, [&](std::span<const Corner> corners) {
    auto& [paint, uvs, mesh] = part_of(corners[0]);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::vector<ik::Vec3> outline;
    for (const Corner& corner : corners) {
      Vertex& vertex = mesh.vertices.emplace_back(points[corner.point]);
      vertex.normal = ik::direction_or(normal_placement * attribute_at(normals, corner), {0, 1, 0});
      const auto& [offset, turn, scale] = paint.uv_transform;
      const ik::Vec3 uv = offset + turn * (scale * attribute_at(uvs, corner));
      vertex.uv = glm::dvec2(uv.x, 1 - uv.y);
      outline.emplace_back(vertex.position);
    }
    if (outline.size() > max_concave_corners && !is_convex(outline)) {
      reader.rig.warnings.push_back(
          fmt::format(R"("{}" has a concave polygon of more than {} corners, which is filled as if convex)",
                      model.name, max_concave_corners));
    }
    for (const std::uint32_t index : triangulate(outline)) mesh.indices.push_back(first + index);
  });
  for (auto& [slot, part] : parts) {
    if (normals.values.empty()) compute_normals(part.mesh);
    finish_mesh(part.mesh, reader.nodes[place]);
    reader.rig.meshes.push_back(std::move(part.mesh));
  }
}

}  // namespace

void read_meshes(const Scene& scene, std::span<const int> nodes, const os::Path& folder, Rig& rig) {
  MeshReader reader{scene, nodes, folder, rig};
  for (int place = 0; place < std::ssize(scene.models); ++place) {
    for (const Object* geometry : sources(*scene.models[place], "Geometry")) {
      const bool is_rig_control = geometry->subkind == "Line" || geometry->subkind == "NurbsCurve";
      if (geometry->subkind == "Mesh") {
        read_geometry(reader, place, *geometry);
      } else if (!is_rig_control) {
        rig.warnings.push_back(
            fmt::format("its {} geometry is left out; export it as polygons", geometry->subkind));
      }
    }
  }
}

}  // namespace rig::fbx
