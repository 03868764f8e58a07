#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace capture {

/// 0xAARRGGBB.
using Color = std::uint32_t;

/// How much each opaque colour of a recording is used, in bounded memory.
class Histogram {
 public:
  struct Use {
    double pixels = 0;
    double flat_pixels = 0;  ///< Those in long runs: backgrounds and fills, not edges.
  };

  void add_run(Color color, std::size_t length);
  const std::unordered_map<Color, Use>& uses() const { return uses_; }

 private:
  std::unordered_map<Color, Use> uses_;
};

/// At most `size` colours: the main flat ones exactly, and the rest fitted by least squares.
std::vector<Color> fit_palette(const Histogram& histogram, std::size_t size);

std::size_t nearest_color(std::span<const Color> palette, Color color);

}  // namespace capture
