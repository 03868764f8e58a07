#pragma once

// Small antialiased pictures, drawn without GL.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/image.hpp"

namespace capture {

using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Rgba ground{0x0f, 0x12, 0x18, 255}, yellow{0xff, 0xd2, 0x4a, 255},
    grey{0x8b, 0x93, 0xa5, 255};

inline base::Image filled(int width, int height, const Rgba& color) {
  base::Image image{width, height};
  for (int i = 0; i < width * height; ++i) image.rgba.insert(image.rgba.end(), color.begin(), color.end());
  return image;
}

inline Rgba pixel(const base::Image& image, int x, int y) {
  Rgba color{};
  std::copy_n(&image.rgba.at(4 * (y * image.width + x)), 4, color.begin());
  return color;
}

/// Its edge fades over `softness` pixels.
inline void draw_disc(base::Image& image, double x, double y, double radius, const Rgba& color,
                      double softness = 1) {
  const int reach = static_cast<int>(radius) + 3, middle_x = static_cast<int>(x),
            middle_y = static_cast<int>(y);
  for (int row = std::max(0, middle_y - reach); row < std::min(image.height, middle_y + reach); ++row) {
    for (int column = std::max(0, middle_x - reach); column < std::min(image.width, middle_x + reach);
         ++column) {
      const double cover = std::clamp(0.5 + (radius - std::hypot(column - x, row - y)) / softness, 0.0, 1.0);
      for (int c = 0; c < 4; ++c) {
        std::uint8_t& level = image.rgba[4 * (row * image.width + column) + c];
        level = static_cast<std::uint8_t>(std::lround(std::lerp(level, color[c], cover)));
      }
    }
  }
}

}  // namespace capture
