#include "gl/triangles.hpp"

#include <algorithm>
#include <array>

namespace gl {
namespace {

using picture::Vec2;

constexpr double fringe = 0.5;  // Pixels beyond an edge that it still shades.
constexpr float endless = 1e30F;

Vec2 left_of(const Vec2& way) { return {-way.y, way.x}; }

/// Corners in order round the quad.
void add_quad(std::vector<Vertex>& vertices, const std::array<Vertex, 4>& corners) {
  for (const int corner : {0, 1, 2, 0, 2, 3}) vertices.push_back(corners[corner]);
}

void add_box(std::vector<Vertex>& vertices, const Vec2& center, const Vec2& way, const glm::vec4& form,
             picture::Color color) {
  const double across = form.y + form.z + fringe;
  const auto corner = [&](double x, double y) {
    const Vec2 local{x * (form.x + across), y * across};
    return Vertex{center + way * local.x + left_of(way) * local.y, local, form, color};
  };
  add_quad(vertices, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
}

/// From a joint to the edge of a line of half-width 1: mitred, unless the corner is too sharp for that.
Vec2 mitre(const Vec2& way, const Vec2& other) {
  const double agreement = 1 + glm::dot(way, other);
  return agreement < 0.5 ? left_of(way) : left_of(way + other) / agreement;
}

}  // namespace

void Triangles::add(const picture::Capsule& capsule) {
  const Vec2 along = (capsule.to - capsule.from) * scale;
  const double length = glm::length(along);
  add_box(vertices, (capsule.from + capsule.to) * scale / 2.0, length > 0 ? along / length : Vec2{1, 0},
          {length / 2, capsule.radius * scale, 0, 0}, capsule.color);
}

void Triangles::add(const picture::Ring& ring) {
  add_box(vertices, ring.center * scale, {1, 0}, {0, ring.radius * scale, ring.width * scale / 2, 0},
          ring.color);
}

void Triangles::add(const picture::Line& line) {
  std::vector<Vec2> points;
  for (const Vec2& point : line.points) {
    if (points.empty() || glm::distance(points.back(), point * scale) > 1e-3) points.push_back(point * scale);
  }
  // A line thinner than a pixel is a fainter line one pixel wide.
  const double width = line.width * scale;
  const picture::Color color = picture::faded(line.color, std::min(width, 1.0));
  const glm::vec4 form{endless, std::max(width, 1.0) / 2, 0, line.dash * scale};
  const double half = form.y + fringe;
  const std::size_t segments = points.size() - 1;
  const bool closed = line.points.front() == line.points.back();
  const auto way = [&](std::size_t segment) { return glm::normalize(points[segment + 1] - points[segment]); };
  double travelled = 0;
  for (std::size_t i = 0; i < segments; ++i) {
    const Vec2 here = way(i);
    const Vec2 first = mitre(here, i > 0 || closed ? way((i + segments - 1) % segments) : here) * half;
    const Vec2 second = mitre(here, i + 1 < segments || closed ? way((i + 1) % segments) : here) * half;
    const auto corner = [&](const Vec2& at, double side) {
      return Vertex{at, {travelled + glm::dot(at - points[i], here), side * half}, form, color};
    };
    add_quad(vertices, {corner(points[i] + first, 1), corner(points[i + 1] + second, 1),
                        corner(points[i + 1] - second, -1), corner(points[i] - first, -1)});
    travelled += glm::distance(points[i], points[i + 1]);
  }
}

void Triangles::add(const picture::Polygon& polygon) {
  for (std::size_t i = 1; i + 1 < polygon.points.size(); ++i) {
    for (const std::size_t corner : {std::size_t{0}, i, i + 1}) {
      vertices.push_back({polygon.points[corner] * scale, {0, 0}, {0, 1, 0, 0}, polygon.color});
    }
  }
}

void Triangles::add_textured(const Vec2& origin, const Vec2& across, const Vec2& down,
                             const picture::Rect& uv, picture::Color color) {
  const auto corner = [&](double x, double y) {
    return Vertex{origin + across * x + down * y, uv.low + uv.size() * Vec2{x, y}, {}, color};
  };
  add_quad(vertices, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
}

}  // namespace gl
