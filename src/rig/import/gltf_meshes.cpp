// Assimp reads the meshes and materials from a plain copy of the document: nodes flat and named by their
// place in the rig, and numbers checked and unpacked. It trusts counts, and mistakes normalised integers for
// floats.

#include <limits>

#include "base/error.hpp"
#include "rig/import/assimp_meshes.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/gltf_document.hpp"

namespace rig::gltf {
namespace {

constexpr const char* draco = "KHR_draco_mesh_compression";

struct Copy {
  const Document& source;
  Json json;
  std::string unpacked;  ///< Its last buffer.
};

std::size_t append(Json& array, Json value) {
  array.push_back(std::move(value));
  return array.size() - 1;
}

template <class Number>
std::size_t add_accessor(Copy& copy, const std::vector<double>& numbers, std::size_t width) {
  const std::size_t offset = copy.unpacked.size();
  if (offset > max_file_megabytes << 20) base::fail("its meshes pass the limit of {} MB", max_file_megabytes);
  for (const double number : numbers) {
    if (!(number >= std::numeric_limits<Number>::lowest() && number <= std::numeric_limits<Number>::max())) {
      base::fail("a mesh or skin holds {}, which is out of range", number);
    }
    const auto value = static_cast<Number>(number);
    copy.unpacked.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  const std::size_t view = append(copy.json["bufferViews"], {{"buffer", copy.source.buffers.size()},
                                                             {"byteOffset", offset},
                                                             {"byteLength", copy.unpacked.size() - offset}});
  const int component = std::is_floating_point_v<Number> ? 5126 : sizeof(Number) == 2 ? 5123 : 5125;
  return append(copy.json["accessors"], {{"bufferView", view},
                                         {"componentType", component},
                                         {"count", numbers.size() / width},
                                         {"type", accessor_type(width)}});
}

/// The texture coordinates that the base colour uses.
std::string uv_attribute(const Document& source, const Json& primitive) {
  const Json::json_pointer set("/pbrMetallicRoughness/baseColorTexture/texCoord");
  const bool painted = primitive.contains("material");
  return fmt::format("TEXCOORD_{}",
                     painted ? item(source, "materials", primitive["material"]).value(set, 0U) : 0);
}

/// Null for what has no surface.
Json copy_primitive(Copy& copy, const Json& primitive) {
  const Json& attributes = primitive.at("attributes");
  const Json mode = primitive.value("mode", Json(4));
  if (!attributes.contains("POSITION") || (mode != 4 && mode != 5 && mode != 6)) return nullptr;
  if (primitive.value("extensions", Json()).contains(draco)) return primitive;

  Json result{{"mode", mode}};
  if (primitive.contains("material")) result["material"] = primitive["material"];
  std::size_t vertices = 0;
  const auto copy_attribute = [&](const std::string& from, const std::string& to, std::size_t width) {
    if (!attributes.contains(from)) return;
    if (from == "COLOR_0" && item(copy.source, "accessors", attributes[from]).at("type") == "VEC3") width = 3;
    const std::vector<double> numbers = read_accessor(copy.source, attributes[from], width);
    if (vertices == 0) vertices = numbers.size() / width;
    if (numbers.size() != vertices * width) base::fail("a mesh's {} and POSITION differ in length", from);
    result["attributes"][to] = from.starts_with("JOINTS") ? add_accessor<std::uint16_t>(copy, numbers, width)
                                                          : add_accessor<float>(copy, numbers, width);
  };
  copy_attribute("POSITION", "POSITION", 3);
  copy_attribute("NORMAL", "NORMAL", 3);
  copy_attribute("COLOR_0", "COLOR_0", 4);
  copy_attribute(uv_attribute(copy.source, primitive), "TEXCOORD_0", 2);
  for (int set = 0;; ++set) {
    const std::string joints = fmt::format("JOINTS_{}", set), weights = fmt::format("WEIGHTS_{}", set);
    if (!attributes.contains(joints) || !attributes.contains(weights)) break;
    copy_attribute(joints, joints, 4);
    copy_attribute(weights, weights, 4);
  }
  std::size_t corners = vertices;
  if (primitive.contains("indices")) {
    const std::vector<double> indices = read_accessor(copy.source, primitive["indices"], 1);
    if (*std::max_element(indices.begin(), indices.end()) >= static_cast<double>(vertices)) {
      base::fail("a triangle uses a vertex that its mesh lacks");
    }
    result["indices"] = add_accessor<std::uint32_t>(copy, indices, 1);
    corners = indices.size();
  }
  return corners < 3 ? Json() : result;
}

Json copy_skin(Copy& copy, const Json& skin, std::span<const int> places) {
  Json joints = Json::array();
  std::vector<double> matrices;
  for (const Json& joint : list(skin, "joints")) {
    joints.push_back(places[checked_index(copy.source, "nodes", joint)]);
    matrices.insert(matrices.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  }
  if (skin.contains("inverseBindMatrices"))
    matrices = read_accessor(copy.source, skin["inverseBindMatrices"], 16);
  if (joints.empty() || matrices.size() < 16 * joints.size())
    base::fail("a skin lacks joints or bind matrices");
  return {{"joints", joints}, {"inverseBindMatrices", add_accessor<float>(copy, matrices, 16)}};
}

/// Each node gets a mesh of its own, because Assimp keeps a skin's bones in the mesh.
void copy_nodes(Copy& copy, std::span<const int> places) {
  for (std::size_t number = 0; number < places.size(); ++number) {
    if (places[number] < 0) continue;
    const Json& source = list(copy.source.json, "nodes")[number];
    Json node{{"name", std::to_string(places[number])}}, primitives;
    if (source.contains("mesh")) {
      for (const Json& primitive : list(item(copy.source, "meshes", source["mesh"]), "primitives")) {
        if (Json copied = copy_primitive(copy, primitive); !copied.is_null())
          append(primitives, std::move(copied));
      }
    }
    if (!primitives.empty()) {
      node["mesh"] = append(copy.json["meshes"], {{"primitives", primitives}});
      if (source.contains("skin")) {
        node["skin"] =
            append(copy.json["skins"], copy_skin(copy, item(copy.source, "skins", source["skin"]), places));
      }
      append(copy.json["scenes"][0]["nodes"], places[number]);
    }
    copy.json["nodes"][places[number]] = std::move(node);
  }
}

}  // namespace

void read_meshes(const Document& document, std::span<const int> places, const os::Path& folder, Rig& rig) {
  Copy copy{document, {{"asset", {{"version", "2.0"}}}, {"scene", 0}}};
  for (const char* key :
       {"accessors", "bufferViews", "materials", "textures", "images", "samplers", "extensionsUsed"}) {
    copy.json[key] = list(document.json, key);
  }
  copy_nodes(copy, places);
  if (!copy.json.contains("meshes")) return;

  MemoryFiles files;
  for (std::size_t i = 0; i <= document.buffers.size(); ++i) {
    const std::string name = fmt::format("{}.bin", i);
    files[name] = i < document.buffers.size() ? document.buffers[i] : copy.unpacked;
    append(copy.json["buffers"], {{"uri", name}, {"byteLength", files[name].size()}});
  }
  const std::string text = copy.json.dump();
  files["rig.gltf"] = text;
  const auto scene = read_scene(files, "gltf", "glTF2");

  NodeIndex index;
  for (int node = 0; node < std::ssize(rig.skeleton.nodes); ++node) index[std::to_string(node)] = node;
  std::vector<const aiNode*> carriers(index.size());
  ik::Skeleton flat;
  for (const aiNode* node : rig::read_nodes(*scene, flat)) {
    if (node->mNumMeshes > 0) carriers[index.at(node->mName.C_Str())] = node;
  }
  rig::read_meshes(*scene, carriers, index, {.folder = folder, .gltf = true}, rig);
}

}  // namespace rig::gltf
