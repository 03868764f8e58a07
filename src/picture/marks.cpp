#include "picture/marks.hpp"

#include <algorithm>
#include <cmath>

namespace picture {

void draw_marker(Picture& picture, const Theme& theme, std::size_t kind, const Vec2& at, double radius,
                 Color color) {
  const Color fill = kind / 4 % 2 == 0 ? color : theme.background;
  if (kind % 4 == 0) {
    add(picture, Capsule{at, at, radius, color});
    if (fill != color) add(picture, Capsule{at, at, radius - 1.2, fill});
    return;
  }
  const std::vector<Vec2> outlines[]{{{-0.75, -0.75}, {0.75, -0.75}, {0.75, 0.75}, {-0.75, 0.75}},
                                     {{0, -1.1}, {1, 0.7}, {-1, 0.7}},
                                     {{0, -1.15}, {0.9, 0}, {0, 1.15}, {-0.9, 0}}};
  std::vector<Vec2> points = outlines[kind % 4 - 1];
  for (Vec2& point : points) point = at + point * radius;
  add(picture, Polygon{points, fill});
  points.push_back(points.front());
  add(picture, Line{std::move(points), 1, color});
}

double dash_of(std::size_t kind) { return std::array{0.0, 6.0, 1.8, 12.0, 3.5}[kind % 5]; }

void draw_pattern(Picture& picture, const Theme& theme, std::size_t kind, const Capsule& bone) {
  const auto& [from, to, radius, color] = bone;
  if (kind % 5 == 1) add(picture, Capsule{from, to, 0.55 * radius, theme.background});
  if (kind % 5 == 2) add(picture, Line{{from, to}, radius, theme.background, radius});
  if (kind % 5 == 3) add(picture, Line{{from, to}, radius, theme.background, 3 * radius});
  if (kind % 5 == 4)
    add(picture, Line{{from, to}, 2 * radius + 1, theme.background, std::max(1.5, 0.4 * radius)});
}

}  // namespace picture
