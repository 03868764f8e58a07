#pragma once

#include <memory>

#include "gl/painter.hpp"

struct SDL_Window;

namespace app {

/// An SDL window with an OpenGL 3.3 core context, and a painter for it. One at a time.
class Screen {
 public:
  /// Unseen, for drawing with no display.
  Screen();

  /// Throws base::Error if there is no display to show it on.
  Screen(int width, int height);

  Screen(const Screen&) = delete;
  ~Screen();

  SDL_Window* window() const { return window_; }
  gl::Painter& painter() { return *painter_; }

 private:
  void create(int width, int height, unsigned flags);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  std::unique_ptr<gl::Painter> painter_;
};

}  // namespace app
