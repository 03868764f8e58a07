#pragma once

#include <cstdint>

#include "base/scheduler.hpp"
#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace tune {

/// A square of targets about the chain's root, for the real solver to reach from the input pose.
struct MapRequest {
  play::Limb limb;
  play::Goal goal;
  scene::Tuning tuning;
  ik::Vec3 center{0};
  ik::Vec3 right{0};  ///< From the centre to the middle of an edge.
  ik::Vec3 up{0};
  bool dexterity = false;  ///< Each cell is tried with many orientations, by `robust`.
};

/// The square that holds the chain's reach, in the plane of two unit vectors. Before its offset it goes
/// through the root or, for a chain that may not reach that plane, through the input pose's tip.
MapRequest map_request(const play::Frame& frame, const scene::MapOverlay& overlay, const ik::Vec3& right,
                       const ik::Vec3& up);

/// Whether two requests give one map. The target of their goals plays no part.
bool same_map(const MapRequest& a, const MapRequest& b);

struct MapCell {
  float error = 0;
  std::uint16_t iterations = 0;
  ik::Status status = ik::Status::reached;
  float dexterity = 0;  ///< The share of the orientations that were met.
};

struct Map {
  MapRequest request;
  int side = 0;
  std::vector<MapCell> cells;  ///< Top row first.
};

ik::Vec3 cell_center(const Map& map, int column, int row);

inline constexpr int map_side = 256;
inline int side_of(const MapRequest& request) { return request.dexterity ? map_side / 4 : map_side; }

/// With a scheduler, it shares the rows among that scheduler's lanes.
base::Job<Map> compute_map(MapRequest request, int side, base::Scheduler* scheduler = nullptr,
                           base::Stop stop = {});

}  // namespace tune
