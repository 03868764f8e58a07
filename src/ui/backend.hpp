#pragma once

// Dear ImGui's context, fonts and backends, and all that differs between its versions 1.86 and 1.92.

#include <array>

#include "picture/picture.hpp"

struct ImGuiContext;
struct SDL_Window;
union SDL_Event;

namespace ui {

using picture::Vec2;

/// Panels are laid out in points. Needs a current OpenGL context, which must outlive it.
class Backend {
 public:
  /// With no window it takes no input.
  explicit Backend(SDL_Window* window);
  Backend(const Backend&) = delete;
  ~Backend();

  void feed(SDL_Event event);

  /// `scale` is pixels per point.
  void begin(const Vec2& pixels, double scale, double seconds);
  void end();

  /// Draws the part from `corner`, of `size`, both in pixels, into the bound framebuffer.
  void draw(const Vec2& corner, const Vec2& size) const;

  bool typing() const;

 private:
  void load_fonts();

  SDL_Window* window_;
  ImGuiContext* context_;
  double scale_ = 0;
  double points_per_unit_ = 1;  ///< Per unit of the window's own coordinates.
  Vec2 pointer_{-1e6};
  std::array<bool, 3> buttons_{};
};

enum class Type { body, small, bold, heading, prose, code };

void push_type(Type type);
void pop_type();

/// From the top of a line of the current type to its baseline, as a share of the line.
double baseline_share();

/// A region that scrolls. Always end it with ImGui::EndChild.
void begin_scroll(const char* id, const Vec2& size, bool padded = false);

}  // namespace ui
