#pragma once

// Owners of OpenGL objects. Private to this folder.

#include <string_view>
#include <utility>

#include "gl/api.hpp"

namespace gl {

/// An object's name, which it frees.
class Name {
 public:
  Name() = default;
  Name(GLuint name, void (*free)(GLuint)) : name_(name), free_(free) {}
  Name(Name&& other) noexcept { *this = std::move(other); }
  Name& operator=(Name&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(free_, other.free_);
    return *this;
  }
  ~Name() {
    if (name_ != 0) free_(name_);
  }
  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
  void (*free_)(GLuint) = nullptr;
};

/// From embedded shaders. `defines` goes after the fragment shader's first line.
Name make_program(std::string_view vertex, std::string_view fragment);

// These leave the new object bound.
Name make_vertex_array();
Name make_buffer(GLenum target);
Name make_texture(GLenum filter, GLenum wrap = GL_CLAMP_TO_EDGE);

/// A texture to draw into.
struct Surface {
  int width = 0;
  int height = 0;
  Name color;
  Name framebuffer;
};

/// Makes it at least this large, and binds its framebuffer.
void bind_surface(Surface& surface, int width, int height);

void set_attribute(GLuint index, GLint count, GLenum type, std::size_t stride, std::size_t offset);

}  // namespace gl
