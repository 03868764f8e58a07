#pragma once

#include "gl/objects.hpp"
#include "picture/picture.hpp"

namespace gl {

/// Draws a rig's meshes into a layer of their own, finer than the picture, which smooths their edges.
class Skins {
 public:
  struct Layer {
    GLuint texture = 0;
    picture::Rect pixels;  ///< Where it belongs in the picture.
    picture::Rect uv;
  };

  Skins();

  /// Only what lies in `visible`, in pixels. Changes the framebuffer, the program and the vertex array.
  std::optional<Layer> draw(const picture::Skin& skin, double scale, const picture::Rect& visible);

 private:
  struct Part {
    Name vertex_array;
    Name vertices;
    Name indices;
    Name texture;
  };

  void draw_solid(const picture::Solid& solid, double scale);
  void load(const std::shared_ptr<const rig::Rig>& rig);

  Name plain_;
  Name textured_;
  Surface surface_;
  std::shared_ptr<const rig::Rig> rig_;
  std::vector<Part> parts_;
  Name solid_array_ = make_vertex_array();
  Name solid_vertices_ = make_buffer(GL_ARRAY_BUFFER);
};

}  // namespace gl
