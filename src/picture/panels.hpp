#pragma once

// A grid of framed panels with headings, for strips and small multiples. Private to this folder.

#include <functional>

#include "picture/canvas.hpp"

namespace picture {

inline constexpr double heading_pitch = 16;  // Points.

struct HeadingLine {
  std::string text;
  Font font;
  Color color;
};

/// The part of a cell that is left for the scene, under a heading of that height.
Rect without_margins(const Rect& cell, double heading);

/// The grid in which the camera is nearest. `heading` gives the room for words at the top of a cell of some
/// width.
std::vector<Rect> best_grid(const Rect& area, int count, const scene::Camera& camera,
                            const std::function<double(double)>& heading);

std::vector<HeadingLine> wrapped(const std::vector<HeadingLine>& texts, const Theme& theme,
                                 double cell_width);

/// Draws the frame round the canvas's area, and clips to it.
void open_panel(const Canvas& canvas);
/// Writes the heading, and places the labels.
void close_panel(Canvas& canvas, const std::vector<HeadingLine>& heading);

}  // namespace picture
