#pragma once

// Shapes as triangles for shaders/shape.frag. No GL calls.

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>

#include "picture/picture.hpp"

namespace gl {

struct Vertex {
  glm::vec2 position;
  glm::vec2 local;  ///< Or the place in a texture.
  glm::vec4 form;
  picture::Color color;
};

/// Collects triangles in pixels.
struct Triangles {
  double scale = 1;  ///< Pixels per point.
  std::vector<Vertex> vertices;

  void add(const picture::Capsule& capsule);
  void add(const picture::Ring& ring);
  void add(const picture::Line& line);
  void add(const picture::Polygon& polygon);

  /// A parallelogram in pixels, showing `uv` of a texture.
  void add_textured(const picture::Vec2& origin, const picture::Vec2& across, const picture::Vec2& down,
                    const picture::Rect& uv, picture::Color color);
};

}  // namespace gl
