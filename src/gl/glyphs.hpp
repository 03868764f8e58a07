#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "gl/objects.hpp"
#include "gl/triangles.hpp"

namespace gl {

/// Letters, rasterised at the size that they are drawn at, in one texture.
class Glyphs {
 public:
  Glyphs();

  GLuint texture() const { return texture_; }

  /// `flush` must draw the triangles so far: it is called before a full texture is used afresh.
  void add(const picture::Text& text, Triangles& triangles, const std::function<void()>& flush);

 private:
  struct Slot {
    picture::Vec2 offset;
    picture::Rect texels;
  };
  using Key = std::tuple<char32_t, double, bool, bool, bool, const picture::Typeface*, int>;

  const Slot& slot(const Key& key, const std::function<void()>& flush);

  Name texture_;
  std::map<Key, Slot> slots_;
  int x_ = 0;
  int y_ = 0;
  int row_height_ = 0;
};

}  // namespace gl
