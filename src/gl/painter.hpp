#pragma once

#include <functional>

#include "picture/picture.hpp"

namespace gl {

/// The part of a picture that a framebuffer shows, in pixels from the top left.
struct Tile {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Paints Pictures with the current OpenGL 3.3 context, which must outlive it.
class Painter {
 public:
  explicit Painter(void* (*find_function)(const char*));
  ~Painter();

  /// Into the window. `scale` is pixels per point.
  void paint(const picture::Picture& picture, double scale, int width, int height);

  /// Into an image of any size. `overlay` may draw more on each tile.
  base::Image render(const picture::Picture& picture, double scale, int width, int height,
                     const std::function<void(const Tile&)>& overlay = {});

  /// Waits until all has been drawn. Throws base::Error if OpenGL has reported an error.
  void finish() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gl
