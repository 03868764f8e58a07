#pragma once

#include <memory>
#include <optional>

#include "gl/painter.hpp"

struct SDL_Window;

namespace app {

/// An SDL window with an OpenGL 3.3 core context, and a painter for it. One at a time.
class Screen {
 public:
  /// Unseen, for drawing with no display.
  Screen();

  /// The size is in points if `in_points`, and otherwise in the system's own units. It is cut to fit the
  /// screen. Throws base::Error if there is no display to show it on.
  Screen(int width, int height, bool in_points = false);

  Screen(const Screen&) = delete;
  ~Screen();

  SDL_Window* window() const { return window_; }
  /// The window's own units in a point. X11 and Windows count in pixels, however dense they are.
  double density() const;
  gl::Painter& painter() { return *painter_; }

 private:
  void create(int width, int height, unsigned flags);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  std::optional<double> desktop_dpi_;
  std::unique_ptr<gl::Painter> painter_;
};

}  // namespace app
