#include "scene/ground.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>

namespace scene {
namespace {

double height_on_points(const std::vector<Pair>& points, double x) {
  const auto next = std::ranges::upper_bound(points, x, {}, [](const Pair& point) { return point[0]; });
  if (next == points.begin()) return points.front()[1];
  if (next == points.end()) return points.back()[1];
  const Pair& last = *(next - 1);
  return glm::mix(last[1], (*next)[1], (x - last[0]) / ((*next)[0] - last[0]));
}

constexpr double riser_share =
    0.01;  // Of a tread: a wall must lean a little, to have one height at each place.

/// Which of X (0) and Z (1) steps lead along, and which way.
std::pair<int, double> axis_of(const Vec3& along) {
  const int axis = std::abs(along.x) > std::abs(along.z) ? 0 : 1;
  return {axis, (axis == 0 ? along.x : along.z) < 0 ? -1 : 1};
}

double height_on_steps(const Ground& ground, const Vec3& point) {
  const Steps& steps = *ground.steps;
  const auto [axis, way] = axis_of(steps.along);
  const double treads = std::clamp(
      way * ((axis == 0 ? point.x : point.z) - ground.origin[axis]) / steps.tread, 0.0, steps.count - 0.5);
  return steps.rise * (std::floor(treads) + std::min(1.0, glm::fract(treads) / riser_share));
}

/// `value(i)` at a place between two of `count` indices.
template <class Value>
double between(double place, std::size_t count, const Value& value) {
  const double held = place > 0 ? std::min(place, static_cast<double>(count - 1)) : 0;
  const auto below = static_cast<std::size_t>(static_cast<int>(held));
  return below + 1 == count ? value(below)
                            : glm::mix(value(below), value(below + 1), held - static_cast<double>(below));
}

/// The indices, along X (0) or Z (1), of the grid's edges and of the lines at which it bends.
std::vector<std::size_t> crease_indices(const Ground& ground, int axis) {
  const auto& rows = ground.heights;
  const std::size_t count = axis == 0 ? rows[0].size() : rows.size();
  const std::size_t others = axis == 0 ? rows.size() : rows[0].size();
  const auto at = [&](std::size_t i, std::size_t other) {
    return axis == 0 ? rows[other][i] : rows[i][other];
  };
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < count; ++i) {
    bool bends = i == 0 || i + 1 == count;
    for (std::size_t other = 0; other < others && !bends; ++other)
      bends = std::abs(at(i - 1, other) - 2 * at(i, other) + at(i + 1, other)) > 1e-9 * ground.spacing;
    if (bends) indices.push_back(i);
  }
  return indices;
}

/// 1 at one crease, falling straight to 0 at those beside it.
double tent(const std::vector<std::size_t>& creases, std::size_t peak, std::size_t index) {
  if (index == creases[peak]) return 1;
  const std::size_t foot =
      creases[index < creases[peak] ? peak - (peak > 0) : std::min(peak + 1, creases.size() - 1)];
  const auto from_peak = [&](std::size_t i) {
    return static_cast<double>(i) - static_cast<double>(creases[peak]);
  };
  return std::max(0.0, 1 - from_peak(index) / from_peak(foot));
}

}  // namespace

double ground_height(const Ground& ground, const Vec3& point) {
  if (ground.steps) return height_on_steps(ground, point);
  if (ground.heights.empty()) return ground.points.empty() ? 0 : height_on_points(ground.points, point.x);
  return between((point.z - ground.origin[1]) / ground.spacing, ground.heights.size(), [&](std::size_t z) {
    const std::vector<double>& row = ground.heights[z];
    return between((point.x - ground.origin[0]) / ground.spacing, row.size(),
                   [&](std::size_t x) { return row[x]; });
  });
}

std::array<std::vector<double>, 2> ground_creases(const Ground& ground) {
  std::array<std::vector<double>, 2> creases;
  for (const Pair& point : ground.points) creases[0].push_back(point[0]);
  if (!ground.points.empty()) creases[1].push_back(0);
  for (int axis = 0; axis < 2 && !ground.heights.empty(); ++axis) {
    for (const std::size_t i : crease_indices(ground, axis))
      creases[axis].push_back(ground.origin[axis] + ground.spacing * static_cast<double>(i));
  }
  if (const auto& steps = ground.steps) {
    const auto [axis, way] = axis_of(steps->along);
    const auto add = [&, along = axis, sign = way](double treads) {
      creases[along].push_back(ground.origin[along] + sign * steps->tread * treads);
    };
    add(-1);
    for (int i = 0; i < steps->count; ++i) {
      add(i);
      add(i + riser_share);
    }
    add(steps->count);
    std::ranges::sort(creases[axis]);
    creases[1 - axis] = {ground.origin[1 - axis]};
  }
  return creases;
}

void move_corner(Ground& ground, const Vec3& corner, double height) {
  // The corner stays a crease even while a drag takes it through the flat.
  const auto creases_with = [&](int axis, double at, std::size_t count) {
    std::vector<std::size_t> indices = crease_indices(ground, axis);
    const auto index = static_cast<std::size_t>(std::clamp(
        std::round((at - ground.origin[axis]) / ground.spacing), 0.0, static_cast<double>(count - 1)));
    auto place = std::ranges::lower_bound(indices, index);
    if (*place != index) place = indices.insert(place, index);
    const auto peak = static_cast<std::size_t>(place - indices.begin());
    return std::pair(indices, peak);
  };
  const auto [columns, across] = creases_with(0, corner.x, ground.heights[0].size());
  const auto [rows, along] = creases_with(1, corner.z, ground.heights.size());
  const double rise = height - ground.heights[rows[along]][columns[across]];
  for (std::size_t z = 0; z < ground.heights.size(); ++z) {
    for (std::size_t x = 0; x < ground.heights[z].size(); ++x)
      ground.heights[z][x] += rise * tent(columns, across, x) * tent(rows, along, z);
  }
}

Ground make_ground(Terrain terrain, const Vec3& start, const Vec3& forward, double height) {
  if (terrain == Terrain::flat) return {};
  const double unit = std::max(1.0, std::round(height / 1.7 * 100)) / 100;  // 1 for a person.
  const auto [axis, way] = axis_of(forward);
  if (terrain == Terrain::steps) {
    Ground ground{.origin = {start.x, start.z},
                  .steps = Steps{std::round(140 * unit) / 1000, std::round(475 * unit) / 1000}};
    ground.steps->along = axis == 0 ? Vec3(way, 0, 0) : Vec3(0, 0, way);
    ground.origin[axis] += way * 0.3 * unit;
    return ground;
  }
  // The sizes of the grid, and how many lines of it lie behind the walker.
  const auto [spacing, length, width, behind] =
      terrain == Terrain::slope ? std::tuple(5.0, 2, 1, 0.3) : std::tuple(0.4, 15, 7, 3.0);
  const auto rise = [terrain](int ahead, int aside) {
    if (terrain == Terrain::slope) return 1.25 * (ahead - 0.3);
    return std::round(50 * (std::sin(1.3 * ahead + aside) + 0.6 * std::sin(2.1 * aside - 0.7 * ahead))) /
           1000;
  };
  Ground ground{.origin = {start.x, start.z}, .spacing = spacing * unit};
  ground.origin[axis] -= ground.spacing * (way > 0 ? behind : length - 1 - behind);
  ground.origin[1 - axis] -= ground.spacing * (width - 1) / 2;
  ground.heights.assign(axis == 0 ? width : length, std::vector<double>(axis == 0 ? length : width));
  for (int i = 0; i < length; ++i) {
    for (int k = 0; k < width; ++k)
      (axis == 0 ? ground.heights[k][i] : ground.heights[i][k]) =
          std::round(1e6 * unit * rise(way > 0 ? i : length - 1 - i, k)) / 1e6;
  }
  return ground;
}

}  // namespace scene
