#include "gl/objects.hpp"

#include <algorithm>
#include <array>

#include "assets.hpp"
#include "base/error.hpp"

namespace gl {
namespace {

void attach_shader(GLuint program, GLenum stage, std::string_view file) {
  const std::string source(assets::files().at(file));
  const Name shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

}  // namespace

Name make_program(std::string_view vertex, std::string_view fragment) {
  Name program(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
  attach_shader(program, GL_VERTEX_SHADER, vertex);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    base::fail("the OpenGL driver rejects the shaders {} and {}: {}", vertex, fragment, log.data());
  }
  return program;
}

Name make_vertex_array() {
  GLuint made = 0;
  glGenVertexArrays(1, &made);
  glBindVertexArray(made);
  return {made, [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

Name make_buffer(GLenum target) {
  GLuint made = 0;
  glGenBuffers(1, &made);
  glBindBuffer(target, made);
  return {made, [](GLuint name) { glDeleteBuffers(1, &name); }};
}

Name make_texture(GLenum filter, GLenum wrap) {
  GLuint made = 0;
  glGenTextures(1, &made);
  glBindTexture(GL_TEXTURE_2D, made);
  for (const GLenum which : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, which, static_cast<GLint>(filter));
  for (const GLenum which : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, which, static_cast<GLint>(wrap));
  return {made, [](GLuint name) { glDeleteTextures(1, &name); }};
}

void bind_surface(Surface& surface, int width, int height) {
  if (width <= surface.width && height <= surface.height)
    return glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
  surface.width = std::max(width, surface.width);
  surface.height = std::max(height, surface.height);
  GLuint made = 0;
  glGenFramebuffers(1, &made);
  glBindFramebuffer(GL_FRAMEBUFFER, made);
  surface.framebuffer = {made, [](GLuint name) { glDeleteFramebuffers(1, &name); }};
  surface.color = make_texture(GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface.width, surface.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               nullptr);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface.color, 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    base::fail("the OpenGL driver cannot make a framebuffer of {}x{}", surface.width, surface.height);
  }
}

void set_attribute(GLuint index, GLint count, GLenum type, std::size_t stride, std::size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(
      index, count, type, GL_TRUE, static_cast<GLsizei>(stride),
      reinterpret_cast<const void*>(offset));  // NOLINT(performance-no-int-to-ptr): GL's way.
}

}  // namespace gl
