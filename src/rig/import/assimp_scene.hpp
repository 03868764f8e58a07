#pragma once

// Runs Assimp, and turns its nodes and animations into ours.

#include <assimp/scene.h>

#include <map>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "rig/rig.hpp"

namespace rig {

/// Contents by file name.
using MemoryFiles = std::map<std::string, std::string_view, std::less<>>;

/// Reads "rig.EXTENSION" from `files`, which are all that Assimp can see, with only the importer whose name
/// holds `importer_name`.
std::shared_ptr<const aiScene> read_scene(const MemoryFiles& files, std::string_view extension,
                                          std::string_view importer_name);

/// Assimp's bones and channels refer to nodes by name.
using NodeIndex = std::unordered_map<std::string, int>;

/// Adds the scene's nodes to `skeleton` in the file's order, and returns them.
std::vector<const aiNode*> read_nodes(const aiScene& scene, ik::Skeleton& skeleton);

/// `nodes` has a node for each channel, or -1 to leave that channel out.
Clip read_clip(const aiAnimation& animation, std::span<const int> nodes);

ik::Mat4 to_matrix(const aiMatrix4x4& matrix);

}  // namespace rig
