#pragma once

#include "os/files.hpp"
#include "rig/import/assimp_scene.hpp"

namespace rig {

/// Where a file's textures are, and how it means its colours.
struct MaterialRules {
  os::Path folder;
  bool gltf = false;  ///< Colours are linear and tint the texture; texture paths are URIs.
};

/// Adds to `rig` the meshes that `nodes` carry, and a warning for each texture that cannot be read.
/// `nodes` has an entry, or null, for each node of the rig.
void read_meshes(const aiScene& scene, std::span<const aiNode* const> nodes, const NodeIndex& index,
                 const MaterialRules& rules, Rig& rig);

}  // namespace rig
