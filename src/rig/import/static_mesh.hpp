#pragma once

// Meshes that do not bend, as a robot's links have them.

#include <optional>

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace rig {

/// Triangles of one colour.
struct Part {
  std::vector<glm::vec3> corners;  ///< Three a triangle.
  std::optional<glm::vec3> color;
};

/// An STL, OBJ or DAE file in its own axes, with a DAE's unit applied. A texture gives its part its mean
/// colour. Throws base::Error.
std::vector<Part> read_static_mesh(const os::Path& path);

/// One for each part, with its edges kept sharp, and with no more triangles between them than are quick to
/// draw. `size` is that of the whole model. They still need `finish_mesh`.
std::vector<Mesh> simplified_meshes(std::span<const Part> parts, double size);

}  // namespace rig
