#pragma once

// The parts of the FBX reader.

#include <map>

#include "os/files.hpp"
#include "rig/import/fbx_objects.hpp"
#include "rig/import/texture.hpp"
#include "rig/rig.hpp"

namespace rig::fbx {

struct Scene {
  const File& file;
  std::span<const Object> objects;
  std::vector<const Object*> models;    ///< The root first, and parents before children.
  std::map<const Object*, int> places;  ///< Into `models`.
};

/// One clip a take, with tracks numbered as the scene's models.
std::vector<Clip> read_takes(const Scene& scene, std::vector<std::string>& warnings);

/// FBX has two ways of inheriting scale that a plain hierarchy lacks. This rewrites a rig of one node a model
/// so that it takes the same poses, and returns for each model the node that has its whole scale.
std::vector<int> apply_inheritance(const Scene& scene, Rig& rig);

/// A material's diffuse colour.
struct Paint {
  glm::vec4 color{0.8F, 0.8F, 0.8F, 1};  ///< sRGB.
  std::shared_ptr<const base::Image> texture;
  std::array<Wrap, 2> wrap{};
  std::string_view uv_set;
  ik::Transform uv_transform;
};

Paint read_paint(const Scene& scene, const Object& material, const os::Path& folder, Textures& textures,
                 std::vector<std::string>& warnings);

/// `nodes` is what `apply_inheritance` returned.
void read_meshes(const Scene& scene, std::span<const int> nodes, const os::Path& folder, Rig& rig);

}  // namespace rig::fbx
