#include "picture/picture.hpp"

#include <algorithm>
#include <cmath>

namespace picture {
namespace {

bool sound(const Vec2& point) { return std::abs(point.x) < 1e8 && std::abs(point.y) < 1e8; }
bool sound(const std::vector<Vec2>& points, std::size_t least) {
  return points.size() >= least &&
         std::ranges::all_of(points, [](const Vec2& point) { return sound(point); });
}

bool sound(const Capsule& capsule) { return sound(capsule.from) && sound(capsule.to + capsule.radius); }
bool sound(const Ring& ring) { return sound(ring.center + ring.radius); }
bool sound(const Line& line) { return sound(line.points, 2); }
bool sound(const Polygon& polygon) { return sound(polygon.points, 3); }
bool sound(const Text& text) { return sound(text.origin) && !text.text.empty(); }
bool sound(const Bitmap& bitmap) { return sound(bitmap.origin) && sound(bitmap.across + bitmap.down); }
bool sound(const Skin&) { return true; }
bool sound(const Pane&) { return true; }
bool sound(const Group&) { return true; }

}  // namespace

void add(Picture& picture, Shape shape) {
  if (std::visit([](const auto& any) { return sound(any); }, shape))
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
