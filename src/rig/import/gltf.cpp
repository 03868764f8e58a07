#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "base/error.hpp"
#include "rig/import/decompose.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/gltf_parts.hpp"

namespace rig {
namespace gltf {
namespace {

ik::Transform read_transform(const Json& node) {
  if (node.contains("matrix"))
    return decompose(glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data()));
  const auto t = node.value("translation", std::array{0.0, 0.0, 0.0});
  const auto r = node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0});
  const auto s = node.value("scale", std::array{1.0, 1.0, 1.0});
  return {{t[0], t[1], t[2]}, {r[3], r[0], r[1], r[2]}, {s[0], s[1], s[2]}};
}

/// Of each node, or -1.
std::vector<int> read_parents(const Document& document) {
  const Json& nodes = list(document.json, "nodes");
  std::vector<int> parents(nodes.size(), -1);
  for (int node = 0; node < std::ssize(parents); ++node) {
    for (const Json& child : list(nodes[node], "children")) {
      int& parent = parents[checked_index(document, "nodes", child)];
      if (parent >= 0) base::fail("node {} has two parents", child.dump());
      parent = node;
    }
  }
  return parents;
}

/// The nodes of the default scene; every node if there is no scene.
std::vector<std::size_t> shown_nodes(const Document& document) {
  std::vector<std::size_t> shown;
  if (list(document.json, "scenes").empty()) {
    while (shown.size() < list(document.json, "nodes").size()) shown.push_back(shown.size());
    return shown;
  }
  const Json scene = document.json.value("scene", Json(0U));
  for (const Json& node : list(item(document, "scenes", scene), "nodes")) {
    shown.push_back(checked_index(document, "nodes", node));
  }
  return shown;
}

/// Adds, parents first, every tree that holds one of `wanted`, and returns where each of the file's nodes
/// went.
std::vector<int> read_nodes(const Document& document, std::span<const std::size_t> wanted,
                            ik::Skeleton& skeleton) {
  const std::vector<int> parents = read_parents(document);
  std::vector<int> places(parents.size(), -1);
  for (std::size_t top : wanted) {
    if (places[top] >= 0) continue;
    for (std::size_t steps = 0; parents[top] >= 0; top = parents[top]) {
      if (++steps > parents.size()) base::fail("node {} is its own ancestor", top);
    }
    for (std::vector waiting{top}; !waiting.empty();) {
      const std::size_t number = waiting.back();
      waiting.pop_back();
      const Json& node = list(document.json, "nodes")[number];
      const std::string name = node.value("name", "");
      places[number] = static_cast<int>(skeleton.nodes.size());
      skeleton.nodes.push_back({name.empty() ? fmt::format("node_{}", number) : name,
                                number == top ? -1 : places[parents[number]], read_transform(node)});
      const Json& children = list(node, "children");
      for (std::size_t i = children.size(); i-- > 0;) waiting.push_back(children[i]);
    }
  }
  return places;
}

/// A required extension changes how the file is meant, and so do a few optional ones.
void warn_of_extensions(const Document& document, std::vector<std::string>& warnings) {
  const std::set<std::string> handled{"KHR_draco_mesh_compression",
                                      "KHR_lights_punctual",
                                      "KHR_materials_pbrSpecularGlossiness",
                                      "KHR_materials_unlit",
                                      "KHR_mesh_quantization",
                                      "KHR_texture_transform",
                                      "EXT_texture_webp"};
  const std::set<std::string> visible{"EXT_mesh_gpu_instancing", "KHR_animation_pointer",
                                      "KHR_materials_common",    "KHR_technique_webgl",
                                      "KHR_techniques_webgl",    "VRMC_node_constraint"};
  std::set<std::string> unread;
  for (const std::string name : list(document.json, "extensionsRequired")) {
    if (!handled.contains(name)) unread.insert(name);
  }
  for (const std::string name : list(document.json, "extensionsUsed")) {
    if (visible.contains(name)) unread.insert(name);
  }
  for (const std::string& name : unread)
    warnings.push_back(fmt::format("its extension {} is not read, so it may look or move wrongly", name));
}

bool uses_morph_targets(const Document& document) {
  for (const char* key : {"meshes", "nodes"}) {
    for (const Json& owner : list(document.json, key)) {
      for (const Json& weight : list(owner, "weights")) {
        if (weight != 0) return true;
      }
    }
  }
  for (const Json& animation : list(document.json, "animations")) {
    for (const Json& channel : list(animation, "channels")) {
      if (channel.at("target").value("path", "") == "weights") return true;
    }
  }
  return false;
}

/// The file's node for each bone of a VRM's humanoid table.
std::map<std::string, std::size_t> read_humanoid(const Document& document) {
  std::map<std::string, std::size_t> bones;
  for (const char* name : {"VRM", "VRMC_vrm", "VRMC_vrm_animation"}) {
    const Json* vrm = find_extension(document.json, name);
    const Json table = vrm ? vrm->value("/humanoid/humanBones"_json_pointer, Json::array()) : Json::array();
    for (const auto& entry : table.items()) {
      const Json& node = entry.value().value("node", Json());
      if (node.is_number_unsigned())
        bones[table.is_array() ? entry.value().value("bone", "") : entry.key()] =
            checked_index(document, "nodes", node);
    }
  }
  return bones;
}

Rig read_rig(const Document& document, const os::Path& folder) {
  std::set<std::size_t> joints;
  for (const Json& skin : list(document.json, "skins")) {
    for (const Json& joint : list(skin, "joints")) joints.insert(checked_index(document, "nodes", joint));
  }
  const std::map<std::string, std::size_t> humanoid = read_humanoid(document);
  for (const auto& [bone, node] : humanoid) joints.insert(node);
  std::vector<std::size_t> wanted = shown_nodes(document);
  wanted.insert(wanted.end(), joints.begin(), joints.end());

  Rig rig;
  warn_of_extensions(document, rig.warnings);
  if (uses_morph_targets(document)) rig.warnings.emplace_back(morph_warning);
  const std::vector<int> places = read_nodes(document, wanted, rig.skeleton);
  for (const std::size_t joint : joints) rig.joints.push_back(places[joint]);
  std::sort(rig.joints.begin(), rig.joints.end());
  for (const auto& [bone, node] : humanoid) rig.humanoid[bone] = places[node];
  rig.file_nodes.resize(rig.skeleton.nodes.size());
  for (int number = 0; number < std::ssize(places); ++number) {
    if (places[number] >= 0) rig.file_nodes[places[number]] = number;
  }
  rig.clips = read_clips(document, places);
  read_meshes(document, places, folder, rig);
  return rig;
}

}  // namespace
}  // namespace gltf

Rig read_gltf(const os::Path& path, std::string_view bytes) {
  try {
    const gltf::Document document = gltf::parse(bytes, path.parent_path());
    Rig rig = gltf::read_rig(document, path.parent_path());
    rig.warnings.insert(rig.warnings.begin(), document.warnings.begin(), document.warnings.end());
    return rig;
  } catch (const gltf::Json::exception& error) {
    const std::string_view cause = error.what();  // After the library's "[id] ".
    base::fail("the file is damaged, truncated or not glTF ({})", cause.substr(cause.find(' ') + 1, 300));
  }
}

}  // namespace rig
