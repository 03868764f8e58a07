#include "tune/map.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "scene/assembly.hpp"
#include "scene/mistakes.hpp"

namespace tune {

MapRequest map_request(const scene::Frame& frame, std::size_t chain, const ik::Vec3& right,
                       const ik::Vec3& up) {
  const scene::ChainFrame& state = frame.chains[chain];
  const double half = scene::reach_of(state).outer;
  return {state.limb,
          state.goal,
          scene::tuning_with_mistake(frame.world->chains[chain]),
          state.limb.input.joints[0],
          right * half,
          up * half};
}

bool same_map(const MapRequest& a, const MapRequest& b) {
  const auto parts = [](const MapRequest& r) {
    return std::tie(r.tuning, r.center, r.right, r.up, r.limb.rest, r.limb.input.rotations, r.limb.turn);
  };
  scene::Goal goal = a.goal;
  goal.target = b.goal.target;
  return parts(a) == parts(b) && goal == b.goal;
}

ik::Vec3 cell_center(const Map& map, int column, int row) {
  const auto across = [&](int cell) { return (2.0 * cell + 1) / map.side - 1; };
  return map.request.center + map.request.right * across(column) - map.request.up * across(row);
}

std::optional<Map> compute_map(const MapRequest& request, int side, const std::stop_token& stop) {
  Map map{request, side, std::vector<MapCell>(static_cast<std::size_t>(side) * side)};
  std::atomic<int> next_row = 0;
  const auto work = [&] {
    scene::Assembly assembly = scene::assemble_alone(request.limb, request.goal, request.tuning);
    std::vector<ik::JointPose> pose;
    scene::Solution solution;
    for (int row = next_row++; row < side; row = next_row++) {
      for (int column = 0; column < side && !stop.stop_requested(); ++column) {
        scene::retarget(assembly, cell_center(map, column, row));
        pose = assembly.input;
        scene::solve(assembly, pose, solution);
        map.cells[row * side + column] = {static_cast<float>(solution.results[0].error),
                                          static_cast<std::uint16_t>(solution.outcome.iterations),
                                          scene::verdict_of(assembly.members[0], solution).status};
      }
    }
  };
  {
    std::vector<std::jthread> helpers;  // They take on this thread's priority.
    for (unsigned core = 1; core < std::thread::hardware_concurrency(); ++core) helpers.emplace_back(work);
    work();
  }
  if (stop.stop_requested()) return std::nullopt;
  return map;
}

void refine_map(const MapRequest& request, const std::stop_token& stop,
                const std::function<void(Map)>& take) {
  for (const int side : {map_side / 16, map_side / 4, map_side}) {
    if (auto map = compute_map(request, side, stop)) take(std::move(*map));
  }
}

}  // namespace tune
