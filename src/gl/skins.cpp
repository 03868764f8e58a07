#include "gl/skins.hpp"

#include <glm/common.hpp>
#include <limits>

#include "rig/skin.hpp"

namespace gl {
namespace {

constexpr int fineness = 2;  // Layer pixels across one of the picture's.

using Posed = rig::PosedVertex;

GLint wrap_mode(rig::Wrap wrap) {
  if (wrap == rig::Wrap::mirror) return GL_MIRRORED_REPEAT;
  return wrap == rig::Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT;
}

}  // namespace

Skins::Skins()
    : plain_(make_program("skin.vert", "skin.frag")),
      textured_(make_program("skin.vert", "skin.frag", "#define TEXTURED\n")) {}

void Skins::load(const std::shared_ptr<const rig::Rig>& rig) {
  rig_ = rig;
  parts_.clear();
  for (const rig::Mesh& mesh : rig->meshes) {
    Part& part = parts_.emplace_back(
        Part{make_vertex_array(), make_buffer(GL_ARRAY_BUFFER), make_buffer(GL_ELEMENT_ARRAY_BUFFER)});
    set_attribute(0, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, position));
    set_attribute(1, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, normal));
    set_attribute(2, 2, GL_FLOAT, sizeof(Posed), offsetof(Posed, uv));
    set_attribute(3, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, color));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 static_cast<GLsizeiptr>(mesh.indices.size() * sizeof(std::uint32_t)), mesh.indices.data(),
                 GL_STATIC_DRAW);
    if (const auto& image = mesh.texture) {
      part.texture = make_texture(GL_LINEAR, wrap_mode(mesh.wrap[0]));
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(mesh.wrap[1]));
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   image->rgba.data());
    }
  }
}

void Skins::draw_solid(const picture::Solid& solid, double scale) {
  std::vector<Posed> corners;
  corners.reserve(solid.corners.size());
  for (const auto& [position, normal] : solid.corners)
    corners.push_back({position * scale, normal, {}, glm::vec3(1)});
  glBindVertexArray(solid_array_);
  glBindBuffer(GL_ARRAY_BUFFER, solid_vertices_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size() * sizeof(Posed)), corners.data(),
               GL_STREAM_DRAW);
  set_attribute(0, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, position));
  set_attribute(1, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, normal));
  set_attribute(3, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, color));
  const glm::vec3 color = glm::vec3(solid.color.r, solid.color.g, solid.color.b) / 255.0F;
  glUniform3f(glGetUniformLocation(plain_, "color"), color.r, color.g, color.b);
  const GLboolean seen = solid.color.a > 0;
  glColorMask(seen, seen, seen, seen);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

std::optional<Skins::Layer> Skins::draw(const picture::Skin& skin, double scale,
                                        const picture::Rect& visible) {
  if (skin.rig != rig_) load(skin.rig);
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high = -low;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    // On the CPU, since a rig may have more bones than a shader has uniforms and the layer needs the bounds.
    const std::vector<Posed> posed = rig::pose_mesh(rig_->meshes[i], skin.matrices, scale);
    for (const Posed& vertex : posed) {
      low = glm::min(low, vertex.position);
      high = glm::max(high, vertex.position);
    }
    glBindBuffer(GL_ARRAY_BUFFER, parts_[i].vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(posed.size() * sizeof(Posed)), posed.data(),
                 GL_STREAM_DRAW);
  }
  for (const picture::Solid& solid : skin.solids) {
    for (const picture::Solid::Corner& corner : solid.corners) {
      // What only hides need not be in the layer, but for its depth.
      const glm::vec3 at = solid.color.a > 0 ? glm::vec3(corner.position * scale)
                                             : glm::vec3(low.x, low.y, corner.position.z * scale);
      low = glm::min(low, at);
      high = glm::max(high, at);
    }
  }
  const picture::Rect pixels{glm::floor(glm::max(picture::Vec2(low), visible.low)),
                             glm::ceil(glm::min(picture::Vec2(high), visible.high))};
  if (!(pixels.size().x > 0 && pixels.size().y > 0)) return std::nullopt;

  const glm::ivec2 size = glm::ivec2(pixels.size()) * fineness;
  bind_surface(surface_, size.x, size.y, true);
  glViewport(0, 0, size.x, size.y);
  glScissor(0, 0, size.x, size.y);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  const auto use = [&](GLuint program) {
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "low"), pixels.low.x, pixels.low.y, low.z - 1);
    glUniform3f(glGetUniformLocation(program, "size"), pixels.size().x, pixels.size().y, high.z - low.z + 2);
  };
  use(plain_);
  for (const picture::Solid& solid : skin.solids) draw_solid(solid, scale);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const rig::Mesh& mesh = rig_->meshes[i];
    const GLuint program = mesh.texture ? textured_ : plain_;
    use(program);
    glUniform3f(glGetUniformLocation(program, "color"), mesh.color.r, mesh.color.g, mesh.color.b);
    glBindTexture(GL_TEXTURE_2D, parts_[i].texture);
    glBindVertexArray(parts_[i].vertex_array);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh.indices.size()), GL_UNSIGNED_INT, nullptr);
  }
  glDisable(GL_DEPTH_TEST);
  return Layer{
      surface_.color, pixels, {{0, 0}, picture::Vec2(size) / picture::Vec2(surface_.width, surface_.height)}};
}

}  // namespace gl
