#include "picture/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "lesson/stepping.hpp"
#include "scene/names.hpp"

namespace picture {

void Canvas::add(Shape shape) const {
  constexpr double thin = 3;
  if (auto* line = std::get_if<Line>(&shape); line && line->width < thin) line->width *= theme.line_width;
  if (auto* ring = std::get_if<Ring>(&shape); ring && ring->width < thin) ring->width *= theme.line_width;
  picture::add(picture, std::move(shape));
}

void Canvas::outlined(std::vector<Vec2> points, Color fill, Color edge, double width) const {
  add(Polygon{points, fill});
  points.push_back(points.front());
  add(Line{std::move(points), width, edge});
}

void Canvas::arrow(const Vec2& from, const Vec2& to, double width, Color color) const {
  width *= theme.line_width;
  const double length = glm::distance(from, to);
  if (!(length > 2)) return;
  const Vec2 head = (to - from) / length * std::min(4 * width + 1, length);
  const Vec2 wing{-head.y * 0.4, head.x * 0.4};
  add(Capsule{from, to - head, width / 2, color});
  outlined({to, to - head + wing, to - head - wing}, color, color);
}

void Canvas::handle(const Handle& handle, const Vec3& place, double radius) const {
  if (!editing) return;
  const Vec2 at = projection(place);
  picture.hotspots.push_back({handle, place, at, at, radius + 5});
  if (!hovered(handle)) return;
  disc(at, radius + 7, faded(theme.accent, 0.2));
  add(Ring{at, radius + 7, 1.5, theme.accent});
}

void Canvas::handle_line(const Handle& handle, const Vec3& from, const Vec3& to, double radius) const {
  if (editing) picture.hotspots.push_back({handle, from, projection(from), projection(to), radius});
}

void Canvas::knob(const Handle& held, const Vec3& place, Color color) const {
  if (!editing) return;
  handle(held, place, 3);
  disc(projection(place), 4.5, color);
  disc(projection(place), 2.5, theme.background);
}

std::vector<Vec2> Canvas::arc(const Vec3& center, const Vec3& u, const Vec3& v, double from,
                              double to) const {
  // Enough segments to stay within a twentieth of a point of the curve.
  const double wanted =
      std::abs(to - from) * std::sqrt(std::max(glm::length(u), glm::length(v)) * projection.scale * 2.5);
  const int segments = wanted > 4 ? static_cast<int>(std::min(wanted, 720.0)) : 4;
  std::vector<Vec2> points;
  for (int i = 0; i <= segments; ++i) {
    const double angle = from + (to - from) * i / segments;
    points.push_back(projection(center + u * std::cos(angle) + v * std::sin(angle)));
  }
  if (to - from == 2 * ik::pi) points.back() = points.front();
  return points;
}

std::vector<Vec2> Canvas::circle(const Vec3& center, const Vec3& axis, double radius) const {
  const Vec3 u = ik::perpendicular(axis) * radius;
  return arc(center, u, glm::cross(axis, u));
}

std::vector<Vec3> Canvas::ring(const Vec3& center, const Vec3& axis, double radius) const {
  const std::size_t count = circle(center, axis, radius).size() - 1;
  std::vector<Vec3> points;
  for (std::size_t i = 0; i <= count; ++i)
    points.push_back(center + ik::turn_about(axis, 2 * ik::pi * double(i % count) / double(count)) *
                                  ik::perpendicular(axis) * radius);
  return points;
}

void Canvas::construct(Construction line) {
  add(Line{projection(line.points), line.width, line.color});
  if (!projection.flat()) constructions.push_back(std::move(line));
}

void Canvas::angle(const Vec3& vertex, const Vec3& from, const Vec3& to, double radius,
                   const std::string& text) {
  Label label = wedge(vertex, from, to, radius, theme.accent);
  label.text = text;
  labels.add(std::move(label));
}

Label Canvas::wedge(const Vec3& vertex, const Vec3& from, const Vec3& to, double radius, Color color) {
  const Vec3 u = ik::direction_or(from, projection.right);
  const Vec3 v = ik::direction_or(ik::across(to, u), ik::perpendicular(u));
  const double sweep = ik::angle_between(from, to);
  const double metres = radius / projection.scale;
  std::vector<Vec2> rim = arc(vertex, u * metres, v * metres, 0, sweep);
  add(Line{rim, 1.4, color});
  for (const Vec2& end : {rim.front(), rim.back()}) labels.avoid(rim[rim.size() / 2], end, 0);
  rim.insert(rim.begin(), projection(vertex));
  add(Polygon{std::move(rim), faded(color, 0.16)});
  const Vec3 middle = (u * std::cos(sweep / 2) + v * std::sin(sweep / 2)) * metres;
  return {projection(vertex + middle), projection.direction(middle), "", color, 5};
}

void Canvas::ghost(const std::vector<Vec3>& joints, double width, Color color, double dash) const {
  add(Line{projection(joints), width, color, dash});
}

std::optional<int> Canvas::step_in(std::size_t chain) const {
  const auto& step = scene.view.step;
  const auto stepped = step ? scene::find_named(world().chains, step->chain) : std::nullopt;
  // Chains that are solved together are stepped together.
  if (!stepped || frame.chains[*stepped].lead != frame.chains[chain].lead) return std::nullopt;
  return std::min(step->index, static_cast<int>(frame.chains[chain].trace.steps.size()));
}

std::vector<Vec3> Canvas::joints_of(std::size_t chain) const {
  const auto index = step_in(chain);
  return index ? lesson::joints_at(frame.chains[chain], *index) : frame.chains[chain].shown.joints;
}

double bone_radius(const Canvas& canvas, const play::ChainFrame& state) {
  const double length = play::reach_of(state).outer * canvas.projection.scale;
  const auto bones = static_cast<double>(state.shown.rotations.size());
  const double radius =
      std::clamp(0.036 * length / std::sqrt(bones), 1.0, std::clamp(0.12 * length / bones, 1.0, 5.5));
  // Slimmer where it would hide a skin, a body or another chain.
  const auto& chains = canvas.world().chains;
  const auto index = static_cast<std::size_t>(&state - canvas.frame.chains.data());
  const auto stands_with = [&](std::size_t other) {
    return other < chains.size() && chains[other].joints == chains[index].joints;
  };
  const bool crowded =
      scene::on_character(chains[index]) ||
      (!canvas.only && !scene::on_rig(chains[index]) && (stands_with(index - 1) || stands_with(index + 1)));
  return std::max(1.0, radius * (crowded                                      ? 0.5
                                 : scene::is_leg(chains[index]) && bones == 2 ? 0.65
                                                                              : 1)) *
         canvas.theme.line_width;
}

}  // namespace picture
