#include "picture/panels.hpp"

#include <algorithm>

namespace picture {

Rect without_margins(const Rect& cell, double heading) {
  const double side = std::min(22.0, cell.size().x / 9);
  return {cell.low + Vec2{side, side + heading}, cell.high - side};
}

std::vector<Rect> best_grid(const Rect& area, int count, const scene::Camera& camera,
                            const std::function<double(double)>& heading) {
  const auto scale_with = [&](int columns) {
    const Rect cell = grid_of(area, count, columns)[0];
    return projection_for(camera, scene::Up::y, without_margins(cell, heading(cell.size().x))).scale;
  };
  int best = 1;
  for (int columns = 2; columns <= count; ++columns) {
    if (scale_with(columns) > scale_with(best)) best = columns;
  }
  return grid_of(area, count, best);
}

void open_panel(const Canvas& canvas) {
  const Rect frame = canvas.area;
  canvas.add(Pane{frame.inset(-2)});
  canvas.group("frame");
  canvas.add(
      Line{{frame.low, {frame.high.x, frame.low.y}, frame.high, {frame.low.x, frame.high.y}, frame.low},
           1,
           canvas.theme.control});
  canvas.add(Pane{frame.inset(0.5)});
}

std::vector<HeadingLine> wrapped(const std::vector<HeadingLine>& texts, const Theme& theme,
                                 double cell_width) {
  std::vector<HeadingLine> lines;
  for (const auto& [text, font, color] : texts) {
    for (std::string& line : wrap(text, theme.font(font), cell_width - 22)) {
      if (!line.empty()) lines.push_back({std::move(line), font, color});
    }
  }
  return lines;
}

void close_panel(Canvas& canvas, const std::vector<HeadingLine>& heading) {
  canvas.group("title");
  Vec2 at = canvas.area.low + Vec2{8, 13};
  for (const auto& [text, font, color] : wrapped(heading, canvas.theme, canvas.area.size().x + 6)) {
    canvas.labels.keep_clear(canvas.write(at, text, font, color));
    at.y += heading_pitch;
  }
  place_labels(canvas);
}

}  // namespace picture
