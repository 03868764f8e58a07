// The ground: a profile from the front, and otherwise a lit slab with shadows on it.

#include "scene/ground.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "picture/canvas.hpp"
#include "rig/rig.hpp"

namespace picture {
namespace {

Vec3 on_ground(const Canvas& canvas, double x, double z) {
  return {x, ground_height(canvas.world().ground, {x, 0, z}), z};
}

/// The joints of whatever stands on the ground.
std::vector<Vec3> standing_points(const Canvas& canvas) {
  std::vector<Vec3> points;
  if (const auto& use = canvas.world().rig) {
    for (const int joint : use->data->joints) points.emplace_back(canvas.frame.matrices[joint][3]);
  }
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (scene::is_leg(canvas.world().chains[i]))
      std::ranges::copy(canvas.frame.chains[i].shown.joints, std::back_inserter(points));
  }
  return points;
}

/// About the height of what stands there. It is taken from the bones, so that it stays the same as they move.
double standing_size(const Canvas& canvas) {
  double size = 0;
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    const scene::Chain& chain = canvas.world().chains[i];
    if (chain.plant || scene::is_leg(chain))
      size = std::max(size, 2 * play::reach_of(canvas.frame.chains[i]).outer);
  }
  return size > 0 ? size : 1.7;
}

/// The lines of the slab along X or Z: the creases, and edges that leave room round what stands on it.
std::vector<double> slab_lines(const std::vector<double>& creases, int axis,
                               const std::vector<Vec3>& standing, double size, std::size_t most) {
  std::vector<double> lines;
  const std::size_t stride = (creases.size() + most - 1) / most;
  for (std::size_t i = 0; i + 1 < creases.size(); i += stride) lines.push_back(creases[i]);
  lines.push_back(creases.back());
  const double border = creases.size() == 1 ? 0.5 * size : 0;
  double low = lines.front() - border;
  double high = lines.back() + border;
  for (const Vec3& point : standing) {
    low = std::min(low, point[axis] - 0.2 * size);
    high = std::max(high, point[axis] + 0.2 * size);
  }
  if (creases.size() == 1) return {low, high};
  if (low < lines.front()) lines.insert(lines.begin(), low);
  if (high > lines.back()) lines.push_back(high);
  return lines;
}

void draw_facet(const Canvas& canvas, const Facet& facet) {
  const Vec3 normal = ik::direction_or(glm::cross(facet[2] - facet[0], facet[3] - facet[1]), {0, 1, 0});
  const Projection& view = canvas.projection;
  const Vec3 light = glm::normalize(-0.5 * view.right + Vec3(0, 0.9, 0) + 0.25 * view.toward);
  const Vec3 facing =
      glm::dot(normal, view.toward) < 0 && normal.y == 0 ? -normal : normal * (normal.y < 0 ? -1.0 : 1.0);
  const Color full = mix(canvas.theme.solid, rgb(0xffffff), 0.22);
  const Color color =
      mix(mix(canvas.theme.solid, rgb(0), 0.45), full, std::pow(std::max(0.0, glm::dot(facing, light)), 2));
  canvas.outlined(view(std::vector(facet.begin(), facet.end())), color,
                  normal.y == 0 ? color : mix(color, canvas.theme.text, 0.08));
}

/// Soft spots straight under the joints that are near the ground, darker as they near it.
void draw_shadows(const Canvas& canvas, const std::vector<Vec3>& standing, double size) {
  constexpr std::size_t most = 48;
  const auto spot = [&](const Vec3& above, double radius, double darkness) {
    constexpr int layers = 4;
    constexpr int corners = 20;
    const Vec3 center = on_ground(canvas, above.x, above.z);
    for (int layer = 1; layer <= layers; ++layer) {
      std::vector<Vec2> rim{canvas.projection(center)};
      for (int i = 0; i <= corners; ++i) {
        const Vec3 way = ik::turn_about({0, 1, 0}, 2 * ik::pi * i / corners) *
                         Vec3(radius * (layer + 2) / (layers + 2), 0, 0);
        // It stops short of a step, where it would hang in the air.
        const auto point = [&](double share) {
          return on_ground(canvas, center.x + way.x * share, center.z + way.z * share);
        };
        const auto is_level = [&](double share) {
          return std::abs(point(share).y - center.y) <= 0.7 * share * glm::length(way);
        };
        double share = is_level(1) ? 1 : 0;
        for (int halving = 1; share < 1 && halving <= 6; ++halving) {
          if (const double more = share + std::ldexp(1, -halving); is_level(more)) share = more;
        }
        rim.push_back(canvas.projection(point(share)));
      }
      canvas.add(Polygon{std::move(rim), faded(rgb(0), darkness / layers)});
    }
  };
  std::size_t drawn = 0;
  for (const Vec3& point : standing) {
    const double nearness = 1 - std::abs(point.y - on_ground(canvas, point.x, point.z).y) / (0.2 * size);
    if (nearness > 0 && ++drawn <= most) spot(point, size * (0.11 - 0.04 * nearness), 0.42 * nearness);
  }
}

void draw_profile(const Canvas& canvas, const std::vector<double>& creases) {
  const double beyond = glm::length(canvas.area.size()) / canvas.projection.scale;
  const double z = canvas.projection.center.z;
  std::vector<Vec3> surface{on_ground(canvas, creases.front() - beyond, z)};
  for (const double x : creases) surface.push_back(on_ground(canvas, x, z));
  surface.push_back(on_ground(canvas, creases.back() + beyond, z));
  const Vec3 down{0, -beyond, 0};
  for (std::size_t i = 0; i + 1 < surface.size(); ++i) {
    canvas.add(
        Polygon{canvas.projection({surface[i], surface[i + 1], surface[i + 1] + down, surface[i] + down}),
                faded(canvas.theme.solid, 0.35)});
  }
  canvas.add(Line{canvas.projection(surface), 2, canvas.theme.muted});
}

}  // namespace

std::vector<Facet> draw_ground(const Canvas& canvas) {
  const scene::Ground& ground = canvas.world().ground;
  if (ground.empty()) return {};
  const auto creases = ground_creases(ground);
  if (canvas.projection.flat() && creases[1].size() == 1 && !canvas.world().rig) {
    draw_profile(canvas, creases[0]);
    return {};
  }
  const std::vector<Vec3> standing = standing_points(canvas);
  const double size = standing_size(canvas);
  // Of about 4,000 facets, each axis may have those that the other does not need.
  const auto most = [&](int axis) { return 4096 / std::min<std::size_t>(64, creases[1 - axis].size()); };
  std::vector<double> xs = slab_lines(creases[0], 0, standing, size, most(0));
  std::vector<double> zs = slab_lines(creases[1], 2, standing, size, most(1));
  // Far ones first.
  if (canvas.projection.toward.x < 0) std::ranges::reverse(xs);
  if (canvas.projection.toward.z < 0) std::ranges::reverse(zs);
  std::vector<Facet> facets;
  double bottom = HUGE_VAL;
  for (std::size_t k = 1; k < zs.size(); ++k) {
    for (std::size_t i = 1; i < xs.size(); ++i) {
      facets.push_back({on_ground(canvas, xs[i - 1], zs[k - 1]), on_ground(canvas, xs[i], zs[k - 1]),
                        on_ground(canvas, xs[i], zs[k]), on_ground(canvas, xs[i - 1], zs[k])});
      for (const Vec3& corner : facets.back()) bottom = std::min(bottom, corner.y - 0.06 * size);
    }
  }
  for (const Facet& facet : facets) draw_facet(canvas, facet);
  if (canvas.projection.toward.y > 0) draw_shadows(canvas, standing, size);
  const auto wall = [&](const Vec3& a, const Vec3& b) {
    draw_facet(canvas, facets.emplace_back(Facet{Vec3(a.x, bottom, a.z), Vec3(b.x, bottom, b.z), b, a}));
  };
  for (std::size_t i = 1; i < xs.size(); ++i)
    wall(on_ground(canvas, xs[i - 1], zs.back()), on_ground(canvas, xs[i], zs.back()));
  for (std::size_t k = 1; k < zs.size(); ++k)
    wall(on_ground(canvas, xs.back(), zs[k - 1]), on_ground(canvas, xs.back(), zs[k]));
  return facets;
}

void draw_probe(Canvas& canvas, std::size_t chain) {
  const auto* step = canvas.world().chains[chain].target.as<scene::Footstep>();
  const auto body = step ? scene::find_named(canvas.world().bodies, step->body) : std::nullopt;
  if (!body || !canvas.world().bodies[*body].stages.probe || !canvas.projection.flat()) return;
  const play::ChainFrame& leg = canvas.frame.chains[chain];
  const Vec3 hit = on_ground(canvas, leg.goal.target.x, leg.goal.target.z);
  const Vec2 top = canvas.projection(hit + Vec3(0, 0.45 * play::reach_of(leg).outer, 0));
  canvas.arrow(top, canvas.projection(hit), 1.6, canvas.theme.target);
  canvas.labels.avoid(top, canvas.projection(hit), 1);
  canvas.labels.add({top, {1, -1}, "probe", canvas.theme.target, 4});
}

void draw_ground_handles(const Canvas& canvas) {
  constexpr std::size_t most = 400;
  const scene::Ground& ground = canvas.world().ground;
  const auto [xs, zs] = ground_creases(ground);
  if (!canvas.editing || ground.steps ||
      (ground.points.empty() && (!canvas.editing->shapes_ground || xs.size() * zs.size() > most)))
    return;
  for (std::size_t k = 0; k < zs.size(); ++k) {
    for (std::size_t i = 0; i < xs.size(); ++i)
      canvas.knob({Handle::Kind::ground, i, k}, on_ground(canvas, xs[i], zs[k]), canvas.theme.muted);
  }
}

}  // namespace picture
