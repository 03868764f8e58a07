#pragma once

#include <array>

#include "ik/result.hpp"
#include "picture/picture.hpp"
#include "scene/scene.hpp"

namespace picture {

struct Theme {
  Color background;
  Color panel;
  Color control;  ///< Buttons, slider tracks and rules.
  Color filled;   ///< The filled part of a slider.
  Color text;
  Color muted;  ///< Also the pole and the reach circle.
  Color grid;
  Color solid;   ///< Anchors, bodies and the ground.
  Color accent;  ///< Angles and the selection.
  Color target;
  Color miss;
  Color warning;  ///< A limit that binds; a solve that ran out of iterations.
  std::array<Color, 9> solvers;
  std::array<Color, 6> columns;  ///< Of a Jacobian, by turns.
  std::array<Color, 3> axes;     ///< X, Y and Z.
  const Typeface* face = nullptr;
  bool one_text_size = false;  ///< As in print.
  double line_width = 1;
  bool patterns = false;

  /// The font that stands for `usual` in this theme.
  Font font(Font usual) const {
    usual.face = face;
    if (one_text_size) usual.size = Font().size;
    return usual;
  }
};

const Theme& theme_of(scene::ThemeName name);
Theme styled_theme(scene::ThemeName name, const scene::Style& style);
/// As the scene is captured.
Theme figure_theme(const scene::Scene& scene);

/// In the order of a scene::Palette.
std::array<Color*, scene::role_count> roles_of(Theme& theme);

/// From "#rrggbb" or "#rgb", and back.
Color color_of(const std::string& text);
std::string hex_of(Color color);
Color chain_color(const Theme& theme, const scene::Chain& chain);
Color status_color(const Theme& theme, ik::Status status);
Color mix(Color from, Color to, double share);

}  // namespace picture
