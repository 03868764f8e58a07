#pragma once

// The pointer of a take.

#include <functional>

#include "picture/draw.hpp"

namespace picture {

struct DrawnPointer {
  Vec2 tip{0};
  bool down = false;
};

/// Where the control of the field at a path is on the screen, if it is there.
using FindControl = std::function<std::optional<Vec2>(const std::string& path)>;

/// At the scene's time. None if it has no pointer, or hides it.
std::optional<DrawnPointer> pointer_of(const scene::Scene& scene, const play::Frame& frame,
                                       const Projection& projection, const FindControl& find_control);

/// From 0 to 1, as the pointer comes to a field that `is_meant` and leaves it.
double pointer_presence(const scene::Scene& scene, const std::function<bool(const std::string&)>& is_meant);

/// The arrow's outline, in points from its tip.
inline constexpr Vec2 pointer_outline[]{{0, 0},    {12, 12},    {7, 12.5}, {9.5, 18.5},
                                        {7, 19.5}, {4.3, 13.6}, {0, 17},   {0, 0}};
inline constexpr double click_radius = 14;

void draw_pointer(Picture& picture, const Theme& theme, const DrawnPointer& pointer);

}  // namespace picture
