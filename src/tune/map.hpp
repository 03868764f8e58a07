#pragma once

#include <cstdint>

#include "base/scheduler.hpp"
#include "play/frame.hpp"

namespace tune {

/// A square of targets about the chain's root, for the real solver to reach from the input pose.
struct MapRequest {
  play::Limb limb;
  play::Goal goal;
  scene::Tuning tuning;
  ik::Vec3 center{0};
  ik::Vec3 right{0};  ///< From the centre to the middle of an edge.
  ik::Vec3 up{0};
};

/// The square that holds the chain's reach, in the plane of two unit vectors.
MapRequest map_request(const play::Frame& frame, std::size_t chain, const ik::Vec3& right,
                       const ik::Vec3& up);

/// Whether two requests give one map. The target of their goals plays no part.
bool same_map(const MapRequest& a, const MapRequest& b);

struct MapCell {
  float error = 0;
  std::uint16_t iterations = 0;
  ik::Status status = ik::Status::reached;
};

struct Map {
  MapRequest request;
  int side = 0;
  std::vector<MapCell> cells;  ///< Top row first.
};

ik::Vec3 cell_center(const Map& map, int column, int row);

inline constexpr int map_side = 256;

/// With a scheduler, it shares the rows among that scheduler's lanes.
base::Job<Map> compute_map(MapRequest request, int side, base::Scheduler* scheduler = nullptr,
                           base::Stop stop = {});

}  // namespace tune
