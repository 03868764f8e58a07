#pragma once

#include <array>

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
};

const Theme& theme_of(scene::ThemeName name);
/// From "#rrggbb".
Color color_of(const std::string& text);
Color chain_color(const Theme& theme, const scene::Chain& chain);
Color status_color(const Theme& theme, ik::Status status);
Color mix(Color from, Color to, double share);

}  // namespace picture
