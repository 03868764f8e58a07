#include "gl/painter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>

#include "base/error.hpp"
#include "gl/glyphs.hpp"
#include "picture/skins.hpp"

namespace gl {
namespace {

using picture::Vec2;

constexpr picture::Color white = picture::rgb(0xffffff);

void clear_to(picture::Color color) {
  const float opacity = static_cast<float>(color.a) / 255;
  const auto part = [&](std::uint8_t value) { return static_cast<float>(value) / 255 * opacity; };
  glClearColor(part(color.r), part(color.g), part(color.b), opacity);
  glClear(GL_COLOR_BUFFER_BIT);
}

Name upload(const base::Image& image) {
  std::vector<std::uint8_t> premultiplied = image.rgba;
  for (std::size_t i = 0; i < premultiplied.size(); i += 4) {
    const int alpha = premultiplied[i + 3];
    if (alpha == 255) continue;
    for (std::size_t part = i; part < i + 3; ++part)
      premultiplied[part] = static_cast<std::uint8_t>((premultiplied[part] * alpha + 127) / 255);
  }
  Name texture = make_texture(GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               premultiplied.data());
  return texture;
}

/// Blending works on premultiplied colour, which would show as dark fringes in a file.
void straighten_alpha(base::Image& image) {
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const int alpha = image.rgba[i + 3];
    if (alpha == 255 || alpha == 0) continue;
    for (std::size_t part = i; part < i + 3; ++part)
      image.rgba[part] =
          static_cast<std::uint8_t>(std::min(255, (image.rgba[part] * 255 + alpha / 2) / alpha));
  }
}

}  // namespace

struct Painter::State {
  Name shapes = make_program("flat.vert", "shape.frag");
  Name textured = make_program("flat.vert", "textured.frag");
  Name vertex_array = make_vertex_array();
  Name buffer = make_buffer(GL_ARRAY_BUFFER);
  Glyphs glyphs;
  std::map<std::shared_ptr<const base::Image>, Name> images;
  Surface offscreen;

  // Of the picture being painted.
  Triangles triangles;
  GLuint texture = 0;  ///< That of the waiting triangles; 0 for shapes.
  GLuint framebuffer = 0;
  Tile tile;
  picture::Rect clip;

  void bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, tile.width, tile.height);
    glEnable(GL_SCISSOR_TEST);
    const glm::ivec2 size = glm::max(clip.size(), 0.0);
    glScissor(static_cast<int>(clip.low.x) - tile.x, tile.y + tile.height - static_cast<int>(clip.high.y),
              size.x, size.y);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }

  void flush() {
    auto& vertices = triangles.vertices;
    if (vertices.empty()) return;
    const GLuint program = texture == 0 ? shapes : textured;
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "view"), tile.x, tile.y, tile.width, tile.height);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
    vertices.clear();
  }

  void use(GLuint wanted) {
    constexpr std::size_t most_waiting = 200'000;
    if (wanted != texture || triangles.vertices.size() > most_waiting) flush();
    texture = wanted;
  }

  template <class Shape>
  void draw(const Shape& shape) {
    use(0);
    triangles.add(shape);
  }

  void draw(const picture::Text& text) {
    use(glyphs.texture());
    glyphs.add(text, triangles, [this] { flush(); });
  }

  void draw(const picture::Bitmap& bitmap) {
    Name& uploaded = images[bitmap.image];
    if (uploaded == 0) uploaded = upload(*bitmap.image);
    use(uploaded);
    const double scale = triangles.scale;
    triangles.add_textured(bitmap.origin * scale, bitmap.across * scale, bitmap.down * scale,
                           {{0, 0}, {1, 1}}, white);
  }

  void draw(const picture::Skin& skin) {
    const double scale = triangles.scale;
    if (const auto bitmap = bitmap_of(skin, scale, {clip.low / scale, clip.high / scale})) draw(*bitmap);
  }

  void draw(const picture::Group&) {}

  void draw(const picture::Pane& pane) {
    flush();
    const Vec2 corner(tile.x, tile.y);
    clip = {glm::max(glm::round(pane.area.low * triangles.scale), corner),
            glm::min(glm::round(pane.area.high * triangles.scale), corner + Vec2(tile.width, tile.height))};
    bind();
    if (pane.fill.a > 0) clear_to(pane.fill);
  }

  void paint(const picture::Picture& picture, double scale, GLuint target, const Tile& part) {
    std::erase_if(images, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::tie(triangles.scale, framebuffer, tile) = std::tuple(scale, target, part);
    clip = {{tile.x, tile.y}, {tile.x + tile.width, tile.y + tile.height}};
    bind();
    glDisable(GL_SCISSOR_TEST);
    clear_to(picture.background);
    glEnable(GL_SCISSOR_TEST);
    for (const picture::Shape& shape : picture.shapes)
      std::visit([this](const auto& any) { draw(any); }, shape);
    flush();
    glDisable(GL_SCISSOR_TEST);
  }
};

Painter::Painter(void* (*find_function)(const char*)) {
  if (!load_glad(find_function) || !GLAD_GL_VERSION_3_3)
    base::fail("the OpenGL driver does not offer version 3.3");
  state_ = std::make_unique<State>();
  set_attribute(0, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
  set_attribute(1, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, local));
  set_attribute(2, 4, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, form));
  set_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
}

Painter::~Painter() = default;

void Painter::paint(const picture::Picture& picture, double scale, int width, int height) {
  state_->paint(picture, scale, 0, {0, 0, width, height});
}

base::Image Painter::render(const picture::Picture& picture, double scale, int width, int height,
                            const std::function<void(const Tile&)>& overlay) {
  constexpr int tile_side = 2048;
  base::Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  std::vector<std::uint8_t> rows;
  bind_surface(state_->offscreen, std::min(width, tile_side), std::min(height, tile_side));
  for (int y = 0; y < height; y += tile_side) {
    for (int x = 0; x < width; x += tile_side) {
      const Tile tile{x, y, std::min(tile_side, width - x), std::min(tile_side, height - y)};
      state_->paint(picture, scale, state_->offscreen.framebuffer, tile);
      if (overlay) overlay(tile);
      const std::size_t pitch = std::size_t{4} * tile.width;
      rows.resize(pitch * tile.height);
      glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
      for (int row = 0; row < tile.height; ++row) {
        std::copy_n(&rows[(tile.height - 1 - row) * pitch], pitch,
                    &image.rgba[(static_cast<std::size_t>(y + row) * width + x) * 4]);
      }
    }
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  finish();
  if (picture.background.a < 255) straighten_alpha(image);
  return image;
}

void Painter::finish() const {
  glFinish();
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    base::fail("OpenGL reports error {:#x}", error);
}

}  // namespace gl
