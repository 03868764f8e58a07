#include <set>

#include "rig/import/assimp_meshes.hpp"
#include "rig/import/formats.hpp"

namespace rig {
namespace {

using namespace std::string_view_literals;

/// The names of the models of type LimbNode. Assimp drops the type, and knows only joints that have weights.
std::set<std::string_view> limb_names(std::string_view bytes) {
  // Binary: 'S', a 32-bit length, NAME "\0\1Model", 'S', a length, "LimbNode". Text: "Model::NAME",
  // "LimbNode".
  constexpr std::string_view binary_tail = "\0\1ModelS\x08\0\0\0"sv, text_head = "\"Model::";
  constexpr std::size_t longest = 1024;
  std::set<std::string_view> names;
  for (std::size_t at = 0; (at = bytes.find("LimbNode", at)) != std::string_view::npos; ++at) {
    std::string_view before = bytes.substr(0, at).substr(at - std::min(at, longest));
    if (before.ends_with(binary_tail)) {
      before.remove_suffix(binary_tail.size());
      names.insert(before.substr(before.rfind('\0') + 1));
    } else if (const std::size_t head = before.rfind(text_head); head != std::string_view::npos) {
      before.remove_prefix(head + text_head.size());
      if (before.find('\n') == std::string_view::npos) names.insert(before.substr(0, before.find('"')));
    }
  }
  return names;
}

/// Turns the file's up axis to +Y. Assimp's own root differs between versions: 6 also converts the units.
ik::Transform upright(const aiScene& scene) {
  std::int32_t axis = 1, sign = 1;
  if (scene.mMetaData) {
    scene.mMetaData->Get("UpAxis", axis);
    scene.mMetaData->Get("UpAxisSign", sign);
  }
  ik::Vec3 up{0};
  up[axis == 0 || axis == 2 ? axis : 1] = sign < 0 ? -1 : 1;
  return {.rotation = ik::turn_between(up, {0, 1, 0})};
}

}  // namespace

Rig read_fbx(const os::Path& path, std::string_view bytes) {
  const auto scene = read_scene({{"rig.fbx", bytes}}, "fbx", "FBX");
  Rig rig;
  const std::vector<const aiNode*> nodes = read_nodes(*scene, rig.skeleton);
  rig.skeleton.nodes[0].rest = upright(*scene);

  // Assimp numbers repeated names in its nodes but not in its bones, so a mesh may hold a joint's name.
  NodeIndex index;
  std::set<std::string_view> joint_names = limb_names(bytes);
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones))
      joint_names.insert(bone->mName.C_Str());
  }
  for (int node = 0; node < std::ssize(nodes); ++node) {
    std::string& name = rig.skeleton.nodes[node].name;
    const std::string stem = name.substr(0, name.rfind("00"));
    const auto namesake = index.find(stem);
    const bool repeat = name.size() == stem.size() + 3 && namesake != index.end() &&
                        joint_names.contains(stem) && !joint_names.contains(name);
    if (repeat) name = stem;
    if (repeat && nodes[namesake->second]->mNumMeshes > 0) namesake->second = node;
    index.try_emplace(name, node);
  }
  for (int node = 0; node < std::ssize(nodes); ++node) {
    const std::string& name = rig.skeleton.nodes[node].name;
    if (joint_names.contains(name) && (index[name] == node || nodes[node]->mNumMeshes == 0)) {
      rig.joints.push_back(node);
    }
  }

  for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
    std::vector<int> targets;
    for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
      const auto found = index.find(channel->mNodeName.C_Str());
      targets.push_back(found == index.end() ? -1 : found->second);
    }
    rig.clips.push_back(read_clip(*animation, targets));
  }
  read_meshes(*scene, nodes, index, {.folder = path.parent_path()}, rig);
  return rig;
}

}  // namespace rig
