#include "picture/map_image.hpp"

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

constexpr double opacity = 0.8;
constexpr Color unfinished = rgb(0x9aa0ab);  // No solver and no step of the ramp is grey.
constexpr Color blocked = rgb(0x8c2f4b);
constexpr Color blocked_stripe = rgb(0x4d1c30);

/// The ends of the logarithmic error scale.
std::pair<double, double> error_range(const tune::MapRequest& request) {
  const double worst = std::max(glm::length(request.right) / 10, 1e-9);
  return {std::clamp(request.tuning.tolerance, worst * 1e-6, worst / 10), worst};
}

Color cell_color(const tune::Map& map, scene::MapValue value, int column, int row) {
  const tune::MapCell& cell = map.cells[row * map.side + column];
  if (cell.status == ik::Status::too_far || cell.status == ik::Status::too_close) return {};
  if (value == scene::MapValue::dexterity)
    return cell.status == ik::Status::reached ? ramp_color(cell.dexterity) : Color{};
  if (cell.status == ik::Status::limited)
    return (column + row) / 3 % 2 == 0 || map.side < tune::map_side ? blocked : blocked_stripe;
  if (value == scene::MapValue::error) {
    const auto [best, worst] = error_range(map.request);
    return ramp_color(std::log(cell.error / best) / std::log(worst / best));
  }
  if (cell.status != ik::Status::reached) return unfinished;
  return ramp_color(cell.iterations / std::max(1.0, static_cast<double>(map.request.tuning.iterations)));
}

template <class ColorAt>
std::shared_ptr<const base::Image> paint(int width, int height, const ColorAt& color_at) {
  auto image = std::make_shared<base::Image>(base::Image{width, height});
  image->rgba.reserve(static_cast<std::size_t>(width) * height * 4);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const Color color = faded(color_at(column, row), opacity);
      for (const std::uint8_t part : {color.r, color.g, color.b, color.a}) image->rgba.push_back(part);
    }
  }
  return image;
}

}  // namespace

Color ramp_color(double share) {
  constexpr Color stops[]{rgb(0x440154), rgb(0x472d7b), rgb(0x3b528b), rgb(0x2c728e), rgb(0x21918c),
                          rgb(0x28ae80), rgb(0x5ec962), rgb(0xaddc30), rgb(0xfde725)};
  const double place = share > 0 ? std::min(share, 1.0) * 8 : 0;
  const int below = std::min(7, static_cast<int>(place));
  return mix(stops[below], stops[below + 1], place - below);
}

MapImage color_map(const tune::Map& map, scene::MapValue value) {
  return {paint(map.side, map.side, [&](int column, int row) { return cell_color(map, value, column, row); }),
          map.request, value};
}

void draw_map(const Canvas& canvas) {
  const tune::MapRequest& square = canvas.map->request;
  canvas.add(Bitmap{canvas.map->image, canvas.projection(square.center - square.right + square.up),
                    canvas.projection.direction(2.0 * square.right),
                    canvas.projection.direction(-2.0 * square.up)});
}

void draw_map_legend(Canvas& canvas, double bottom) {
  static const auto ramp = paint(64, 1, [](int column, int) { return ramp_color(column / 63.0); });
  constexpr Font font{11};
  constexpr double ramp_width = 140;
  const Theme& theme = canvas.theme;
  const bool by_error = canvas.map->value == scene::MapValue::error;
  const bool by_dexterity = canvas.map->value == scene::MapValue::dexterity;
  const auto [best, worst] = error_range(canvas.map->request);
  const Vec2 corner{canvas.area.low.x + 20, bottom - 33};
  const auto first_shape = std::ssize(canvas.picture.shapes);
  canvas.write(corner - Vec2{0, 9},
               by_dexterity ? "Orientations met, of 12"
               : by_error   ? "Error left, cold start"
                            : "Iterations, cold start",
               font, theme.text);
  canvas.add(Bitmap{ramp, corner, {ramp_width, 0}, {0, 10}});
  canvas.write(corner + Vec2{0, 20}, by_error ? play::length_text(best) : "0", font, theme.muted);
  canvas.write(corner + Vec2{ramp_width, 20},
               by_dexterity ? "all"
               : by_error   ? play::length_text(worst)
                            : std::to_string(canvas.map->request.tuning.iterations),
               font, theme.muted, Align::right);
  double x = corner.x + ramp_width + 18;
  double y = corner.y;
  double right = x;
  const bool stacked = canvas.area.size().x < 500;
  if (stacked) y -= 14;
  const auto swatch = [&](Color fill, const char* name) {
    const Vec2 low{x, y};
    canvas.outlined(Rect{low, low + 10.0}.corners(), faded(fill, opacity), fill.a > 0 ? fill : theme.muted);
    right = std::max(right, canvas.write(low + Vec2{16, 5}, name, font, theme.muted).high.x + 14);
    if (stacked) {
      y += 15;
    } else {
      x = right;
    }
  };
  if (!by_error && !by_dexterity) swatch(unfinished, "not reached");
  if (!canvas.map->request.tuning.limits.empty()) swatch(blocked, "limit in the way");
  swatch({}, "out of reach");
  const Rect card{corner - Vec2{8, 20}, {right - 6, bottom - 2}};
  canvas.picture.shapes.emplace(canvas.picture.shapes.begin() + first_shape,
                                Polygon{card.corners(), faded(theme.background, 0.9)});
  canvas.labels.keep_clear(card);
}

}  // namespace picture
