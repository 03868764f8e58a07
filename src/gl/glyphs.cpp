#include "gl/glyphs.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "picture/font.hpp"
#include "picture/formula.hpp"

namespace gl {
namespace {

constexpr int atlas_side = 1024;
constexpr int shifts = 4;  // Places within a pixel at which a letter can stand.

}  // namespace

Glyphs::Glyphs() : texture_(make_texture(GL_NEAREST)) {
  const GLint coverage_everywhere[]{GL_RED, GL_RED, GL_RED, GL_RED};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, coverage_everywhere);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

const Glyphs::Slot& Glyphs::slot(const Key& key, const std::function<void()>& flush) {
  if (const auto known = slots_.find(key); known != slots_.end()) return known->second;
  const auto [letter, size, bold, italic, code, face, shift] = key;
  const picture::Glyph glyph =
      picture::rasterize(letter, {size, bold, italic, code, face}, static_cast<double>(shift) / shifts);
  if (glyph.coverage.empty() || glyph.width > atlas_side || glyph.height > atlas_side) return slots_[key];
  if (x_ + glyph.width > atlas_side) std::tie(x_, y_, row_height_) = std::tuple(0, y_ + row_height_, 0);
  if (y_ + glyph.height > atlas_side) {
    flush();
    slots_.clear();
    x_ = y_ = row_height_ = 0;
  }
  glBindTexture(GL_TEXTURE_2D, texture_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x_, y_, glyph.width, glyph.height, GL_RED, GL_UNSIGNED_BYTE,
                  glyph.coverage.data());
  const Slot made{{glyph.left, -glyph.top}, {{x_, y_}, {x_ + glyph.width, y_ + glyph.height}}};
  x_ += glyph.width;
  row_height_ = std::max(row_height_, glyph.height);
  return slots_[key] = made;
}

void Glyphs::add(const picture::Text& text, Triangles& triangles, const std::function<void()>& flush) {
  picture::Font font = text.font;
  font.size *= triangles.scale;
  picture::Vec2 pen = text.origin * triangles.scale;
  for (const char32_t letter : picture::letters_of(text.text)) {
    const double x = std::round(pen.x * shifts) / shifts;
    const auto shift = static_cast<int>((x - std::floor(x)) * shifts);
    const auto& [offset, texels] = slot(
        {letter, std::round(font.size * 8) / 8, font.bold, font.italic, font.code, font.face, shift}, flush);
    triangles.add_textured(picture::Vec2{std::floor(x), std::round(pen.y)} + offset, {texels.size().x, 0},
                           {0, texels.size().y},
                           {texels.low / double{atlas_side}, texels.high / double{atlas_side}}, text.color);
    pen.x += picture::advance(letter, font);
  }
}

}  // namespace gl
