#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "bake/glb.hpp"
#include "image/png.hpp"

namespace bake {
namespace {

template <class Number, class Value>
void append_parts(std::vector<Number>& numbers, const Value& value) {
  for (int i = 0; i < Value::length(); ++i) numbers.push_back(static_cast<Number>(value[i]));
}

template <class Number>
void append_parts(std::vector<Number>& numbers, const ik::Quat& turn) {
  append_parts(numbers, glm::dvec4(turn.x, turn.y, turn.z, turn.w));
}

void set_transform(Json& node, const ik::Transform& transform) {
  const auto set = [&](const char* key, const auto& value, const auto& usual) {
    std::vector<double> parts;
    append_parts(parts, value);
    if (value != usual) node[key] = parts;
  };
  const ik::Transform none;
  set("translation", transform.translation, none.translation);
  set("rotation", transform.rotation, none.rotation);
  set("scale", transform.scale, none.scale);
}

/// `parent` is an index in the file, or -1 for the top of the scene.
int add_node(Glb& glb, int parent, Json node) {
  const auto index = static_cast<int>(add_item(glb, "nodes", std::move(node)));
  if (parent >= 0) {
    glb.json["nodes"][parent]["children"].push_back(index);
  } else {
    if (!glb.json.contains("scene")) glb.json["scene"] = 0;
    glb.json["scenes"][glb.json["scene"].get<std::size_t>()]["nodes"].push_back(index);
  }
  return index;
}

using Textures = std::map<const base::Image*, std::size_t>;  ///< Into the file's images.

int wrap_code(rig::Wrap wrap) {
  if (wrap == rig::Wrap::mirror) return 33648;
  return wrap == rig::Wrap::clamp ? 33071 : 10497;
}

std::size_t add_material(Glb& glb, const rig::Mesh& mesh, Textures& textures) {
  std::vector<float> color;
  append_parts(color, glm::clamp(glm::convertSRGBToLinear(mesh.color), 0.0F, 1.0F));
  Json surface{{"baseColorFactor", color}, {"metallicFactor", 0}};
  if (mesh.texture) {
    const auto [texture, added] = textures.try_emplace(mesh.texture.get());
    if (added) {
      const std::size_t view = add_bytes(glb, image::encode_png(*mesh.texture, ""));
      texture->second = add_item(glb, "images", {{"bufferView", view}, {"mimeType", "image/png"}});
    }
    const std::size_t sampler =
        add_item(glb, "samplers", {{"wrapS", wrap_code(mesh.wrap[0])}, {"wrapT", wrap_code(mesh.wrap[1])}});
    surface["baseColorTexture"]["index"] =
        add_item(glb, "textures", {{"source", texture->second}, {"sampler", sampler}});
  }
  return add_item(glb, "materials", {{"pbrMetallicRoughness", surface}, {"doubleSided", true}});
}

/// glTF wants each bone once a vertex, and bone 0 in the unused places.
void append_weights(const rig::Vertex& vertex, std::vector<std::uint16_t>& joints,
                    std::vector<float>& weights) {
  std::map<std::uint16_t, float> merged;
  for (int i = 0; i < 4; ++i) {
    if (vertex.weights[i] > 0) merged[vertex.bones[i]] += vertex.weights[i];
  }
  for (const auto& [bone, weight] : merged) {
    joints.push_back(bone);
    weights.push_back(weight);
  }
  joints.resize(joints.size() + 4 - merged.size());
  weights.resize(joints.size());
}

std::size_t add_mesh(Glb& glb, const rig::Mesh& mesh, bool skinned, Textures& textures) {
  constexpr int vertex_data = 34962;
  constexpr int index_data = 34963;
  std::vector<float> positions, normals, uvs, colors, weights;
  std::vector<std::uint16_t> joints;
  for (const rig::Vertex& vertex : mesh.vertices) {
    append_parts(positions, vertex.position);
    append_parts(normals, ik::direction_or(vertex.normal, {0, 1, 0}));
    append_parts(uvs, vertex.uv);
    append_parts(colors, glm::clamp(glm::convertSRGBToLinear(vertex.color), 0.0F, 1.0F));
    append_weights(vertex, joints, weights);
  }
  const auto add = [&](const auto& numbers, std::size_t width, int use) {
    const std::size_t accessor = add_accessor(glb, numbers, width);
    glb.json["bufferViews"].back()["target"] = use;
    return accessor;
  };
  Json attributes{{"POSITION", add(positions, 3, vertex_data)}, {"NORMAL", add(normals, 3, vertex_data)}};
  if (mesh.texture) attributes["TEXCOORD_0"] = add(uvs, 2, vertex_data);
  if (std::ranges::any_of(mesh.vertices, [](const rig::Vertex& v) { return v.color != glm::vec3(1); }))
    attributes["COLOR_0"] = add(colors, 3, vertex_data);
  if (skinned)
    attributes.update(
        {{"JOINTS_0", add(joints, 4, vertex_data)}, {"WEIGHTS_0", add(weights, 4, vertex_data)}});
  const Json primitive{{"attributes", attributes},
                       {"indices", add(mesh.indices, 1, index_data)},
                       {"material", add_material(glb, mesh, textures)}};
  return add_item(glb, "meshes", {{"primitives", Json::array({primitive})}});
}

/// It lists every joint of the rig too, so that an engine makes one skeleton of them.
std::size_t add_skin(Glb& glb, std::vector<rig::Bone> bones, const std::vector<int>& joints,
                     const std::vector<int>& nodes) {
  for (const int joint : joints) {
    if (std::ranges::find(bones, joint, &rig::Bone::node) == bones.end()) bones.push_back({joint});
  }
  std::vector<int> listed;
  std::vector<float> binds;
  for (const rig::Bone& bone : bones) {
    const int node = nodes[bone.node];
    const bool repeat = std::ranges::find(listed, node) != listed.end();
    listed.push_back(repeat ? add_node(glb, node, Json::object()) : node);
    for (int column = 0; column < 4; ++column)
      append_parts(binds, glm::dvec4(ik::Vec3(bone.inverse_bind[column]), column == 3));
  }
  return add_item(glb, "skins", {{"joints", listed}, {"inverseBindMatrices", add_accessor(glb, binds, 16)}});
}

/// Times must rise as floats, so the second key of a step comes one float later.
template <class Value>
void add_channel(Glb& glb, Json& animation, std::map<std::vector<float>, std::size_t>& timelines, int node,
                 const char* path, const base::Track<Value>& keys) {
  if (keys.empty()) return;
  std::vector<float> times, values;
  for (const base::Keyframe<Value>& key : keys) {
    const float soonest = times.empty() ? 0 : std::nextafter(times.back(), HUGE_VALF);
    times.push_back(std::max(static_cast<float>(key.time), soonest));
    append_parts(values, key.value);
  }
  const auto [timeline, added] = timelines.try_emplace(times);
  if (added) timeline->second = add_accessor(glb, times, 1);
  animation["channels"].push_back(
      {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
  animation["samplers"].push_back({{"input", timeline->second},
                                   {"output", add_accessor(glb, values, Value::length())},
                                   {"interpolation", "LINEAR"}});
}

}  // namespace

std::vector<int> add_rig(Glb& glb, const rig::Rig& rig) {
  std::vector<int> nodes;
  for (const ik::Node& node : rig.skeleton.nodes) {
    Json entry{{"name", rig::name_in_file(rig, static_cast<int>(nodes.size()))}};
    set_transform(entry, node.rest);
    nodes.push_back(add_node(glb, node.parent < 0 ? -1 : nodes[node.parent], std::move(entry)));
  }
  Textures textures;
  bool has_skin = false;
  for (const rig::Mesh& mesh : rig.meshes) {
    const bool skinned = mesh.bones.size() > 1 || mesh.bones[0].inverse_bind != ik::Mat4(1);
    Json entry{{"mesh", add_mesh(glb, mesh, skinned, textures)}};
    if (skinned) entry["skin"] = add_skin(glb, mesh.bones, rig.joints, nodes);
    add_node(glb, skinned ? -1 : nodes[mesh.bones[0].node], std::move(entry));
    has_skin |= skinned;
  }
  if (!has_skin) add_skin(glb, {}, rig.joints, nodes);
  return nodes;
}

void add_clip(Glb& glb, const rig::Clip& clip, const ik::Skeleton& skeleton, std::span<const int> nodes) {
  Json animation{{"name", clip.name}, {"samplers", Json::array()}};
  std::map<std::vector<float>, std::size_t> timelines;
  for (const rig::Track& track : clip.tracks) {
    const int node = nodes[track.node];
    // A node that is animated may not have a matrix.
    if (Json& entry = glb.json["nodes"][node]; entry.erase("matrix") > 0)
      set_transform(entry, skeleton.nodes[track.node].rest);
    add_channel(glb, animation, timelines, node, "translation", track.translations);
    add_channel(glb, animation, timelines, node, "rotation", track.rotations);
    add_channel(glb, animation, timelines, node, "scale", track.scales);
  }
  if (animation.contains("channels")) add_item(glb, "animations", std::move(animation));
}

}  // namespace bake
