#pragma once

// The window's layout: panels round the edges, and a picture in the middle.

#include "edit/session.hpp"

namespace ui {

using picture::Vec2;

/// Draws the panels and takes the user's input, between Backend::begin and Backend::end. `size` is in points.
void lay_out(edit::Session& session, const Vec2& size);

/// What lies under the panels.
struct Backdrop {
  picture::Picture picture;
  double points_per_unit = 1;  ///< Not 1 while a figure is previewed at its own scale.
};
Backdrop backdrop(const edit::Session& session, const Vec2& size);

/// The pointer in points, and whether its button is down.
std::pair<Vec2, bool> pointer_state();

}  // namespace ui
