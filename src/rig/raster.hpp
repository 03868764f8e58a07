#pragma once

// Lit triangles as pixels. Every format and the web page get their meshes from here, so all look the same.

#include "rig/skin.hpp"

namespace rig {

struct Surface {
  std::vector<PosedVertex> vertices;       ///< In pixels, with y down and z toward the viewer.
  std::span<const std::uint32_t> indices;  ///< With none, every three vertices are a triangle.
  glm::vec4 color{1};                      ///< With a clear one it only hides what is behind it.
  const Mesh* textured = nullptr;
};

/// The pixels from `corner` on, each the mean of four samples, with straight alpha.
base::Image rasterize(std::span<const Surface> surfaces, const glm::ivec2& corner, const glm::ivec2& size,
                      double opacity);

}  // namespace rig
