// What shows where things are: the grid, shadows on the floor, and the world's axes.

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "play/compile.hpp"
#include "rig/robot.hpp"
#include "scene/rigging.hpp"

namespace picture {
namespace {

/// 1, 2 or 5 times a power of ten, and at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// Lines along `along`, at round distances in the direction of `across`, within `half` of `center`.
void draw_rulings(const Canvas& canvas, const Vec3& center, const Vec3& across, double half,
                  const Vec3& along, double step, Color color) {
  const double middle = glm::dot(center, across);
  const double first = std::ceil((middle - half) / step) * step - middle;
  for (int i = 0; i < 400 && first + i * step <= half * 1.0001; ++i) {
    const Vec3 at = center + across * (first + i * step);
    canvas.add(Line{{canvas.projection(at - along), canvas.projection(at + along)}, 1, color});
  }
}

/// Through the origin, unless a rig's feet begin well below that.
double floor_height(const Canvas& canvas) {
  const auto& use = canvas.world().rig;
  if (!use) return 0;
  const auto matrices = ik::world_matrices(use->data->skeleton, clip_locals(*use, 0));
  double low = 0;
  double high = 0;
  for (const int joint : use->data->joints) {
    const double height = glm::dot(Vec3(matrices[joint][3]) * use->scale, canvas.projection.vertical);
    std::tie(low, high) = std::pair(std::min(low, height), std::max(high, height));
  }
  return rig::is_robot(*use->data) || low < -0.15 * high ? low : 0;
}

/// As from a light straight above. What is under the floor casts none.
void draw_shadow(const Canvas& canvas, double floor, Vec3 from, Vec3 to, double radius) {
  const Vec3& up = canvas.projection.vertical;
  const auto height = [&](const Vec3& point) { return glm::dot(point, up) - floor; };
  if (height(from) < height(to)) std::swap(from, to);
  if (!(height(from) >= -1e-9)) return;
  if (height(to) < -radius) to = glm::mix(from, to, (height(from) + radius) / (height(from) - height(to)));
  // Opaque where it can be, so that two shadows are no darker than one.
  const Color color = canvas.picture.background.a > 0 ? mix(canvas.theme.background, canvas.theme.muted, 0.13)
                                                      : faded(canvas.theme.muted, 0.08);
  const double squash = std::sqrt(std::abs(glm::dot(canvas.projection.toward, up)));
  canvas.add(Capsule{canvas.projection(from - up * height(from)), canvas.projection(to - up * height(to)),
                     radius * canvas.projection.scale * squash, color});
}

void draw_rig_shadow(const Canvas& canvas, double floor) {
  const rig::Rig& rig = *canvas.world().rig->data;
  const auto place = [&](int node) { return Vec3(canvas.frame.matrices[node][3]); };
  double size = 0;
  for (const int joint : rig.joints)
    size = std::max(size, glm::distance(Vec3(canvas.frame.compiled->at_rest[joint][3]),
                                        Vec3(canvas.frame.compiled->at_rest[rig.joints[0]][3])));
  for (const int joint : rig.joints) {
    if (const int parent = rig::parent_joint(rig, joint); parent >= 0)
      draw_shadow(canvas, floor, place(parent), place(joint), 0.06 * size);
  }
}

}  // namespace

void draw_flat_grid(const Canvas& canvas) {
  const double step = round_step(36 / canvas.projection.scale);
  const Vec2 half = canvas.area.size() / (2 * canvas.projection.scale);
  const Vec3 center = canvas.projection.under(canvas.area.center());
  draw_rulings(canvas, center, {1, 0, 0}, half.x, {0, half.y, 0}, step, canvas.theme.grid);
  draw_rulings(canvas, center, {0, 1, 0}, half.y, {half.x, 0, 0}, step, canvas.theme.grid);
}

void draw_floor(const Canvas& canvas, const std::vector<Piece>& pieces) {
  const Projection& projection = canvas.projection;
  const double floor = floor_height(canvas);
  const double from_above = glm::dot(projection.toward, projection.vertical);
  canvas.group("shadow");
  if (canvas.world().ground.empty() && from_above > 0.05) {
    for (const Piece& piece : pieces) draw_shadow(canvas, floor, piece.from, piece.to, piece.radius);
    if (canvas.world().rig) draw_rig_shadow(canvas, floor);
  }
  canvas.group("grid");
  const double step = round_step(36 / projection.scale);
  const Vec2 half = canvas.area.size() / (2 * projection.scale);
  const double reach = std::ceil(0.7 * std::max(half.x, half.y) / step) * step;
  const Vec3 center = ik::across(glm::round(projection.center / step) * step, projection.vertical) +
                      projection.vertical * floor;
  const Color color = faded(canvas.theme.muted, 0.05 + 0.12 * std::abs(from_above));
  const Vec3 x(1, 0, 0);
  const Vec3 depth = glm::abs(glm::cross(x, projection.vertical));
  draw_rulings(canvas, center, x, reach, depth * reach, step, color);
  draw_rulings(canvas, center, depth, reach, x * reach, step, color);
}

void draw_plumb_line(const Canvas& canvas, const Vec3& point, Color color) {
  const Projection& projection = canvas.projection;
  if (projection.flat() || !canvas.scene.show.grid || !canvas.world().ground.empty()) return;
  const Vec3 foot = ik::across(point, projection.vertical) + projection.vertical * floor_height(canvas);
  canvas.add(Line{projection({point, foot}), 1, faded(color, 0.4), 3});
  canvas.add(Line{canvas.circle(foot, projection.vertical, 6 / projection.scale), 1, faded(color, 0.5)});
}

void draw_triad(Canvas& canvas, const Rect& room) {
  constexpr double length = 24;  // Points.
  if (canvas.projection.flat() || !canvas.scene.show.grid || room.size().x < 300 || room.size().y < 200)
    return;
  const Vec2 origin = room.high - 2 * length;
  canvas.group("axes");
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 arm = canvas.projection.direction(ik::Mat3(1)[axis]) * (length / canvas.projection.scale);
    canvas.add(Capsule{origin, origin + arm, 1, canvas.theme.axes[axis]});
    if (glm::length(arm) > 6)
      canvas.write(origin + arm + glm::normalize(arm) * 9.0, std::string(1, "xyz"[axis]), {12},
                   canvas.theme.axes[axis], Align::center);
  }
  canvas.labels.keep_clear({origin - 1.7 * length, origin + 1.7 * length});
}

}  // namespace picture
