#pragma once

#include "picture/theme.hpp"
#include "tune/map.hpp"

namespace picture {

/// An iteration map in colour.
struct MapImage {
  std::shared_ptr<const base::Image> image;
  tune::MapRequest request;
  scene::MapValue value = scene::MapValue::iterations;
};

/// Viridis, which is perceptually uniform, from 0 to 1.
Color ramp_color(double share);

MapImage color_map(const tune::Map& map, scene::MapValue value);

inline constexpr double map_legend_height = 50;

}  // namespace picture
