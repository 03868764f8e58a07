#pragma once

// How pictures look. One style can serve a whole manual.

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace scene {

inline constexpr std::size_t role_count = 29;
inline constexpr std::size_t max_font_megabytes = 32;

/// A colour for each role, in the order of its table. An empty one is left as iklab has it.
struct Palette {
  std::array<std::string, role_count> colors;
  bool operator==(const Palette&) const = default;
};

struct Style {
  Palette light;
  Palette dark;
  std::string font;  ///< Absolute once loaded; relative to the file that names it when saved.
  std::optional<double> text_size;
  double line_width = 1;
  bool patterns = false;
  std::shared_ptr<const std::string> font_bytes;  ///< Read when the scene is.
  bool operator==(const Style&) const = default;
};

}  // namespace scene
