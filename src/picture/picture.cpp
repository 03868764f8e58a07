#include "picture/picture.hpp"

#include <algorithm>
#include <cmath>

namespace picture {
namespace {

bool drawable(const Vec2& point) { return std::abs(point.x) < 1e8 && std::abs(point.y) < 1e8; }
bool drawable(const std::vector<Vec2>& points, std::size_t least) {
  return points.size() >= least &&
         std::ranges::all_of(points, [](const Vec2& point) { return drawable(point); });
}

bool drawable(const Capsule& capsule) {
  return drawable(capsule.from) && drawable(capsule.to + capsule.radius);
}
bool drawable(const Ring& ring) { return drawable(ring.center + ring.radius); }
bool drawable(const Line& line) { return drawable(line.points, 2); }
bool drawable(const Polygon& polygon) { return drawable(polygon.points, 3); }
bool drawable(const Text& text) { return drawable(text.origin) && !text.text.empty(); }
bool drawable(const Bitmap& bitmap) {
  return drawable(bitmap.origin) && drawable(bitmap.across + bitmap.down);
}
bool drawable(const Skin&) { return true; }
bool drawable(const Pane&) { return true; }
bool drawable(const Group&) { return true; }

}  // namespace

void add(Picture& picture, Shape shape) {
  if (std::visit([](const auto& any) { return drawable(any); }, shape))
    picture.shapes.push_back(std::move(shape));
}

std::vector<Rect> grid_of(const Rect& area, int count, int columns) {
  const Vec2 size = area.size() / Vec2(columns, (count + columns - 1) / columns);
  std::vector<Rect> cells;
  for (int i = 0; i < count; ++i) {
    const Vec2 low = area.low + size * Vec2(i % columns, i / columns);
    cells.push_back({low, low + size});
  }
  return cells;
}

double distance_to_segment(const Vec2& point, const Vec2& from, const Vec2& to) {
  const Vec2 along = to - from;
  const double squared = glm::dot(along, along);
  return glm::distance(
      point,
      from + along * (squared > 0 ? std::clamp(glm::dot(point - from, along) / squared, 0.0, 1.0) : 0.0));
}

std::optional<Hotspot> pick(const std::vector<Hotspot>& hotspots, const Vec2& pointer) {
  std::optional<Hotspot> best;
  double nearest = 0;
  for (const Hotspot& spot : hotspots) {
    const bool area =
        spot.handle.kind == Handle::Kind::timeline || spot.handle.kind == Handle::Kind::landscape;
    const double distance = distance_to_segment(pointer, spot.from, spot.to);
    if (!(area ? Rect{spot.from, spot.to}.contains(pointer) : distance <= spot.radius)) continue;
    if (!best || spot.handle.kind > best->handle.kind ||
        (spot.handle.kind == best->handle.kind && distance < nearest)) {
      best = spot;
      nearest = distance;
    }
  }
  return best;
}

}  // namespace picture
