#include "play/footing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "scene/ground.hpp"

namespace play {
namespace {

constexpr double path_step = 1.0 / 60;  // Seconds.
constexpr int path_steps = 24;          // Each way.

/// The slope between two points. It is no steeper than the ground is at either, so a step between them is
/// none.
double slope_between(const scene::Ground& ground, const Vec3& from, const Vec3& to) {
  const Vec3 probe = (to - from) / 20.0;
  const auto slope = [&](const Vec3& a, const Vec3& b) {
    return (ground_height(ground, b) - ground_height(ground, a)) / glm::distance(a, b);
  };
  const auto steepness = [&](const Vec3& at) {
    const double local = std::abs(slope(at - probe, at + probe));
    return local * (1 - glm::smoothstep(1.0, 2.0, local));  // Steeper than that, it is a step's wall.
  };
  const double most = 1.5 * std::max(steepness(from), steepness(to));
  return std::clamp(slope(from, to), -most, most);
}

/// How far above `height` a foot must be now, if it may only climb and come down gradually. Its corners are
/// rounded by taking the mean over a few moments.
double early_lift(const scene::Ground& ground, const SolePath& path, const Vec3& gradient, double height,
                  double leg) {
  constexpr double steepest_climb = 0.7;  // Of the way that the foot moves.
  constexpr double fastest_climb = 1.4;   // Legs a second, for a foot that hardly moves.
  constexpr int rounding_steps = 3;
  // Places on the path, each at the height that it needs above the present slope.
  std::array<Vec3, 2 * path_steps + 1> needs;
  const Vec3 here = path(0).at;
  for (int i = -path_steps; i <= path_steps; ++i) {
    const Sole then = path(i * path_step);
    needs[i + path_steps] = {
        then.at.x, clear_height(ground, then, gradient) - glm::dot(gradient, then.at - here) - height,
        then.at.z};
  }
  // Each need is widened by as much as the rounding takes off it, so that no corner of a step is cut.
  const auto exact = needs;
  for (int i = rounding_steps; i + rounding_steps < std::ssize(needs); ++i) {
    for (int other = i - rounding_steps; other <= i + rounding_steps; ++other)
      needs[i].y = std::max(needs[i].y, exact[other].y);
  }
  double sum = 0;
  for (int near = path_steps - rounding_steps; near <= path_steps + rounding_steps; ++near) {
    double lift = -HUGE_VAL;
    for (int i = 0; i < std::ssize(needs); ++i) {
      const double way = glm::length((needs[i] - needs[near]) * Vec3(1, 0, 1));
      lift = std::max(lift, needs[i].y - std::max(steepest_climb * way,
                                                  fastest_climb * leg * std::abs(i - near) * path_step));
    }
    sum += lift;
  }
  return std::max(0.0, sum / (2 * rounding_steps + 1));
}

Vec3 within_tilt(const Vec3& gradient, double max_tilt) {
  return ik::direction_or(gradient, Vec3(0)) * std::min(glm::length(gradient), std::tan(max_tilt));
}

}  // namespace

Vec3 gradient_under(const scene::Ground& ground, const Sole& sole, double leg) {
  const Vec3 length = (sole.toe - sole.heel) * Vec3(1, 0, 1);
  const Vec3 along = ik::direction_or(length, {0, 0, 1});
  const Vec3 aside = glm::cross(Vec3(0, 1, 0), along);
  const Vec3 middle = (sole.heel + sole.toe) / 2.0;
  const double least = 0.05 * leg;
  const auto part = [&](const Vec3& way, double half) {
    return way * slope_between(ground, middle - way * half, middle + way * half);
  };
  return part(along, std::max(glm::length(length) / 2, least)) + part(aside, least);
}

double clear_height(const scene::Ground& ground, const Sole& sole, const Vec3& gradient) {
  double height = ground_height(ground, sole.at);
  for (const Vec3& point : {sole.heel, sole.toe})
    height = std::max(height, ground_height(ground, point) - glm::dot(gradient, point - sole.at));
  return height;
}

Quat tilt_of(const Vec3& gradient, double max_tilt) {
  return ik::turn_between({0, 1, 0}, Vec3(0, 1, 0) - within_tilt(gradient, max_tilt));
}

Footing footing_on(const scene::Ground& ground, const SolePath& path, const FootingRules& rules) {
  constexpr int tilt_steps = 4;
  if (ground.empty() || rules.leg <= 0) return {};
  const Sole now = path(0);
  Vec3 gradient = gradient_under(ground, now, rules.leg);
  if (rules.ease > 0) {
    Vec3 sum(0);
    for (int i = -tilt_steps; i <= tilt_steps; ++i)
      sum += gradient_under(ground, path(i * path_step), rules.leg);
    gradient = glm::mix(gradient, sum / (2.0 * tilt_steps + 1), rules.ease);
  }
  const double height = clear_height(ground, now, gradient);
  const double lift = rules.ease > 0 ? rules.ease * early_lift(ground, path, gradient, height, rules.leg) : 0;
  return {{0, height + lift, 0}, tilt_of(gradient, rules.max_tilt)};
}

double mean_height(const scene::Ground& ground, const std::function<Vec3(double)>& path) {
  if (ground.empty()) return 0;
  double sum = 0;
  for (int i = 1 - path_steps; i < path_steps; ++i)
    sum += (path_steps - std::abs(i)) * ground_height(ground, path(i * path_step));
  return sum / (path_steps * path_steps);
}

}  // namespace play
