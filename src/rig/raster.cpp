#include "rig/raster.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rig {
namespace {

constexpr int fineness = 2;      // Samples across a pixel.
constexpr int band_height = 32;  // Pixels. A band's samples stay in the processor's cache.

/// A vertex in samples, with whole numbers at their centres.
struct Corner {
  glm::vec3 at;
  glm::vec3 lit;  ///< From 0 to 255.
  glm::vec2 uv;
};

struct Triangle {
  std::array<const Corner*, 3> corners;  ///< From the top down.
  const Surface* surface;
};

/// A key light from the upper left, a fill from the viewer, and a sheen that keeps black from vanishing.
glm::vec3 light(glm::vec3 normal, const glm::vec3& color) {
  constexpr glm::vec3 key_way{-0.453F, -0.655F, 0.605F};
  normal *= (normal.z < 0 ? -1.0F : 1.0F) / std::sqrt(std::max(glm::dot(normal, normal), 1e-30F));
  const float key = std::max(glm::dot(normal, key_way), 0.0F);
  return 255.0F * (color * (0.3F + 0.44F * key + 0.16F * normal.z) + (0.03F + 0.13F * key * key));
}

int texel_at(float place, int side, Wrap wrap) {
  if (wrap == Wrap::mirror) place = 1 - std::abs(place - 2 * std::floor(place / 2) - 1);
  if (wrap == Wrap::repeat) place -= std::floor(place);
  return place > 0
             ? static_cast<int>(std::min(place * static_cast<float>(side), static_cast<float>(side - 1)))
             : 0;
}

/// The first whole number at or after `value`, within a range that begins at or after 0.
int next_within(float value, int low, int high) {
  value = std::clamp(value, static_cast<float>(low), static_cast<float>(high));
  const int below = static_cast<int>(value);
  return below + (static_cast<float>(below) < value);
}

struct Band {
  int width = 0;
  int top = 0;
  int bottom = 0;
  std::vector<float> depths;
  std::vector<std::uint64_t>
      colors;  ///< Sixteen bits each for red, green, blue and coverage, so that they can be summed.

  static std::uint64_t shade(const Triangle& triangle, float s, float t) {
    if (triangle.surface->color.a == 0) return 0;
    const auto [a, b, c] = triangle.corners;
    glm::vec3 color = a->lit + (b->lit - a->lit) * s + (c->lit - a->lit) * t;
    if (const Mesh* mesh = triangle.surface->textured) {
      const glm::vec2 uv = a->uv + (b->uv - a->uv) * s + (c->uv - a->uv) * t;
      const base::Image& image = *mesh->texture;
      const std::size_t row = texel_at(uv.y, image.height, mesh->wrap[1]);
      const std::uint8_t* texel =
          &image.rgba[4 * (row * image.width + texel_at(uv.x, image.width, mesh->wrap[0]))];
      color *= glm::vec3(texel[0], texel[1], texel[2]) * (1 / 255.0F);
    }
    const auto part = [](float value) {
      return static_cast<std::uint64_t>(static_cast<int>(std::min(255.0F, std::max(0.0F, value))));
    };
    return part(color.r) | part(color.g) << 16U | part(color.b) << 32U | std::uint64_t{1} << 48U;
  }

  void fill(const Triangle& triangle) {
    const glm::vec3& a = triangle.corners[0]->at;
    const glm::vec3& b = triangle.corners[1]->at;
    const glm::vec3& c = triangle.corners[2]->at;
    const glm::vec3 u = b - a;
    const glm::vec3 v = c - a;
    const float area = u.x * v.y - u.y * v.x;
    if (std::abs(area) < 1e-6F) return;
    const float inverse = 1 / area;
    // Each edge is worked out from its upper end, so that two triangles that share it leave no gap.
    const auto slope = [](const glm::vec3& from, const glm::vec3& to) {
      return (to.x - from.x) / std::max(to.y - from.y, 1e-12F);
    };
    const float long_slope = slope(a, c);
    const float upper_slope = slope(a, b);
    const float lower_slope = slope(b, c);
    for (int row = next_within(a.y, top, bottom), end = next_within(c.y, top, bottom); row < end; ++row) {
      const auto y = static_cast<float>(row);
      const float one = a.x + (y - a.y) * long_slope;
      const float other = y < b.y ? a.x + (y - a.y) * upper_slope : b.x + (y - b.y) * lower_slope;
      const std::size_t first = static_cast<std::size_t>(row - top) * width;
      for (int column = next_within(std::min(one, other), 0, width),
               last = next_within(std::max(one, other), 0, width);
           column < last; ++column) {
        const float x = static_cast<float>(column) - a.x;
        const float s = (x * v.y - (y - a.y) * v.x) * inverse;
        const float t = ((y - a.y) * u.x - x * u.y) * inverse;
        const float depth = a.z + u.z * s + v.z * t;
        if (depth <= depths[first + column]) continue;
        depths[first + column] = depth;
        colors[first + column] = shade(triangle, s, t);
      }
    }
  }

  void resolve(base::Image& image, double opacity) const {
    constexpr unsigned reciprocals[]{0, 65536, 32768, 21846, 16384};
    const auto alpha = static_cast<unsigned>(255 * opacity);
    for (int row = top; row < bottom; row += fineness) {
      const std::uint64_t* upper = &colors[static_cast<std::size_t>(row - top) * width];
      std::uint8_t* pixel = &image.rgba[std::size_t{4} * image.width * (row / fineness)];
      for (int x = 0; x < width; x += fineness, pixel += 4) {
        const std::uint64_t sum = upper[x] + upper[x + 1] + upper[width + x] + upper[width + x + 1];
        const auto covered = static_cast<unsigned>(sum >> 48U);
        if (covered == 0) continue;
        for (unsigned c = 0; c < 3; ++c)
          pixel[c] = static_cast<std::uint8_t>((sum >> (16 * c) & 0xffffU) * reciprocals[covered] >> 16U);
        pixel[3] = static_cast<std::uint8_t>(alpha * covered / 4);
      }
    }
  }
};

}  // namespace

base::Image rasterize(std::span<const Surface> surfaces, const glm::ivec2& corner, const glm::ivec2& size,
                      double opacity) {
  constexpr int band_rows = band_height * fineness;
  const int rows = size.y * fineness;
  std::vector<std::vector<Corner>> corners(surfaces.size());
  std::vector<std::vector<Triangle>> bands((rows + band_rows - 1) / band_rows);
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const Surface& surface = surfaces[i];
    corners[i].reserve(surface.vertices.size());
    for (const PosedVertex& vertex : surface.vertices)
      corners[i].push_back({(vertex.position - glm::vec3(corner, 0)) * float{fineness} - 0.5F,
                            light(vertex.normal, glm::vec3(surface.color) * vertex.color), vertex.uv});
    const std::size_t count = surface.indices.empty() ? corners[i].size() : surface.indices.size();
    for (std::size_t first = 0; first + 2 < count; first += 3) {
      const auto at = [&](std::size_t k) {
        return &corners[i][surface.indices.empty() ? first + k : surface.indices[first + k]];
      };
      const Corner* a = at(0);
      const Corner* b = at(1);
      const Corner* c = at(2);
      const glm::vec3 extent = glm::abs(a->at) + glm::abs(b->at) + glm::abs(c->at);
      if (!(extent.x + extent.y < 1e9F)) continue;
      if (b->at.y < a->at.y) std::swap(a, b);
      if (c->at.y < b->at.y) std::swap(b, c);
      if (b->at.y < a->at.y) std::swap(a, b);
      const int top = next_within(a->at.y, 0, rows);
      const int bottom = next_within(c->at.y, 0, rows);
      for (int band = top / band_rows; top < bottom && band * band_rows < bottom; ++band)
        bands[band].push_back({{a, b, c}, &surface});
    }
  }

  base::Image image{size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
  Band band{size.x * fineness};
  for (const std::vector<Triangle>& triangles : bands) {
    band.top = band.bottom;
    band.bottom = std::min(rows, band.top + band_rows);
    if (triangles.empty()) continue;
    band.depths.assign(static_cast<std::size_t>(band.width) * band_rows,
                       std::numeric_limits<float>::lowest());
    band.colors.assign(band.depths.size(), 0);
    for (const Triangle& triangle : triangles) band.fill(triangle);
    band.resolve(image, opacity);
  }
  return image;
}

}  // namespace rig
