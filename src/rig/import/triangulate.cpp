#include "rig/import/triangulate.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace rig {
namespace {

ik::Vec3 polygon_normal(std::span<const ik::Vec3> polygon) {
  ik::Vec3 sum{0};
  for (std::size_t i = 2; i < polygon.size(); ++i)
    sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return sum;
}

/// Positive if the path through the three points turns left, as seen from where `normal` points.
double leftward(const ik::Vec3& a, const ik::Vec3& b, const ik::Vec3& c, const ik::Vec3& normal) {
  return glm::dot(glm::cross(b - a, c - b), normal);
}

/// A convex corner whose triangle holds no other corner.
bool is_ear(std::span<const ik::Vec3> polygon, const std::array<std::uint32_t, 3>& triangle,
            const ik::Vec3& normal) {
  const ik::Vec3 &a = polygon[triangle[0]], &b = polygon[triangle[1]], &c = polygon[triangle[2]];
  return leftward(a, b, c, normal) > 0 && std::ranges::none_of(polygon, [&](const ik::Vec3& p) {
           return p != a && p != b && p != c && leftward(a, b, p, normal) >= 0 &&
                  leftward(b, c, p, normal) >= 0 && leftward(c, a, p, normal) >= 0;
         });
}

}  // namespace

bool is_convex(std::span<const ik::Vec3> polygon) {
  const ik::Vec3 normal = polygon_normal(polygon);
  const std::size_t count = polygon.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (leftward(polygon[i], polygon[(i + 1) % count], polygon[(i + 2) % count], normal) < 0) return false;
  }
  return true;
}

std::vector<std::uint32_t> triangulate(std::span<const ik::Vec3> polygon) {
  std::vector<std::uint32_t> left(polygon.size()), triangles;
  std::iota(left.begin(), left.end(), 0U);
  if (polygon.size() <= max_concave_corners && !is_convex(polygon)) {
    const ik::Vec3 normal = polygon_normal(polygon);
    for (std::size_t at = 0, misses = 0; left.size() > 3 && misses < left.size();
         at = (at + 1) % left.size()) {
      const std::size_t tip = (at + 1) % left.size();
      const std::array triangle{left[at], left[tip], left[(at + 2) % left.size()]};
      misses = is_ear(polygon, triangle, normal) ? 0 : misses + 1;
      if (misses > 0) continue;
      triangles.insert(triangles.end(), triangle.begin(), triangle.end());
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
    }
  }
  for (std::size_t i = 2; i < left.size(); ++i)
    triangles.insert(triangles.end(), {left[0], left[i - 1], left[i]});
  return triangles;
}

}  // namespace rig
