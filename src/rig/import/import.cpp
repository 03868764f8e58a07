#include "rig/import/import.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/clip_union.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/names.hpp"

namespace rig {
namespace {

constexpr std::size_t max_warnings = 20;

Rig read_format(const os::Path& path, std::string_view bytes) {
  if (bytes.empty()) base::fail("the file is empty");
  if (os::extension(path) == ".fbx") return read_fbx(path, bytes);
  if (os::extension(path) == ".bvh") return read_bvh(bytes);
  if (os::extension(path) == ".urdf" || os::extension(path) == ".xacro") return read_urdf(path, bytes);
  return read_gltf(path, bytes);
}

/// For a file with no skin or joint types: every node if it has no mesh, else the nodes that its clips move
/// and those below them. One such node alone is a moving prop, not a skeleton.
void infer_joints(Rig& rig) {
  const std::vector<ik::Node>& nodes = rig.skeleton.nodes;
  std::vector<bool> is_joint(nodes.size(), rig.meshes.empty());
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks) is_joint[track.node] = true;
  }
  bool has_bone = false;
  for (int node = 0; node < std::ssize(nodes); ++node) {
    if (nodes[node].parent >= 0 && is_joint[nodes[node].parent]) is_joint[node] = has_bone = true;
    if (is_joint[node]) rig.joints.push_back(node);
  }
  if (!has_bone) base::fail("it has no skeleton: no skin, no joints and no animated hierarchy");
}

void tidy_names(const std::vector<std::string*>& names, std::string_view kind) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    *names[i] = names[i]->empty() ? fmt::format("{}_{}", kind, i) : base::valid_utf8(*names[i]);
  }
  number_repeats(names);
}

void tidy_names(Rig& rig) {
  std::vector<std::string*> nodes, clips;
  // Joints first, so that they keep their names.
  for (const bool joints : {true, false}) {
    for (int node = 0; node < std::ssize(rig.skeleton.nodes); ++node) {
      if (std::ranges::binary_search(rig.joints, node) == joints)
        nodes.push_back(&rig.skeleton.nodes[node].name);
    }
  }
  clips.reserve(rig.clips.size());
  for (Clip& clip : rig.clips) clips.push_back(&clip.name);
  for (const ik::Node& node : rig.skeleton.nodes) rig.file_names.push_back(base::valid_utf8(node.name));
  tidy_names(nodes, "node");
  tidy_names(clips, "clip");
}

template <class Vector>
void check_finite(const Vector& vector, std::string_view kind, std::string_view name) {
  for (int i = 0; i < Vector::length(); ++i) {
    if (!(std::abs(vector[i]) < 1e30))
      base::fail(R"({} "{}" holds {}, which is out of range)", kind, name, vector[i]);
  }
}

template <class Value>
void tidy_keys(base::Track<Value>& keys, Clip& clip) {
  for (base::Keyframe<Value>& key : keys) {
    check_finite(glm::dvec2(key.time), "clip", clip.name);
    check_finite(key.value, "clip", clip.name);
    if constexpr (std::is_same_v<Value, ik::Quat>) key.value = glm::normalize(key.value);
    clip.duration = std::max(clip.duration, key.time);
  }
  if (!std::ranges::is_sorted(keys, {}, &base::Keyframe<Value>::time)) {
    base::fail(R"(clip "{}" has keys out of order)", clip.name);
  }
}

/// Nothing downstream has to expect NaN, a rotation that is not a unit, or time that runs backward.
void tidy_numbers(Rig& rig) {
  for (ik::Node& node : rig.skeleton.nodes) {
    check_finite(node.rest.translation, "node", node.name);
    check_finite(node.rest.rotation, "node", node.name);
    check_finite(node.rest.scale, "node", node.name);
    node.rest.rotation = glm::normalize(node.rest.rotation);
  }
  for (Clip& clip : rig.clips) {
    for (Track& track : clip.tracks) {
      tidy_keys(track.translations, clip);
      tidy_keys(track.rotations, clip);
      tidy_keys(track.scales, clip);
    }
  }
  for (const Mesh& mesh : rig.meshes) {
    const std::string& name = rig.skeleton.nodes[mesh.bones[0].node].name;
    for (const Vertex& vertex : mesh.vertices) {
      check_finite(vertex.position, "the mesh on", name);
      check_finite(vertex.weights, "the mesh on", name);
    }
    for (const Bone& bone : mesh.bones) {
      for (int column = 0; column < 4; ++column) check_finite(bone.inverse_bind[column], "the mesh on", name);
    }
  }
}

/// Each once, with the file's name.
void tidy_warnings(std::vector<std::string>& warnings, std::string_view file) {
  std::set<std::string> seen;
  std::erase_if(warnings, [&](const std::string& warning) { return !seen.insert(warning).second; });
  if (warnings.size() > max_warnings + 1) {
    warnings.resize(max_warnings);
    warnings.push_back(fmt::format("there are {} more warnings", seen.size() - max_warnings));
  }
  for (std::string& warning : warnings) warning = fmt::format("{}: {}", file, base::valid_utf8(warning));
}

}  // namespace

bool is_rig_file(const os::Path& path) {
  static constexpr std::string_view extensions[]{".glb", ".gltf", ".vrm",  ".vrma",
                                                 ".fbx", ".bvh",  ".urdf", ".xacro"};
  return std::ranges::count(extensions, os::extension(path)) > 0;
}

Rig import_rig(const os::Path& path) {
  if (!is_rig_file(path))
    base::fail("{}: a rig must be a .glb, .gltf, .vrm, .vrma, .fbx, .bvh or .urdf file", os::to_text(path));
  return parse_rig(path, os::read_file(path, max_file_megabytes));
}

Rig parse_rig(const os::Path& path, std::string_view bytes) {
  const std::string name = os::to_text(path);
  try {
    Rig rig = read_format(path, bytes);
    if (rig.joints.empty()) infer_joints(rig);
    if (std::optional<Clip> all = union_of_clips(rig.clips)) rig.clips.push_back(std::move(*all));
    tidy_names(rig);
    tidy_numbers(rig);
    tidy_warnings(rig.warnings, name);
    return rig;
  } catch (const base::Error& error) {
    base::fail("{}: {}", name, base::valid_utf8(error.what()));
  } catch (const std::bad_alloc&) {
    base::fail("{}: there is not enough memory to read it", name);
  }
}

}  // namespace rig
