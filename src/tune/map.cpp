#include "tune/map.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>

#include "play/assembly.hpp"
#include "play/mistakes.hpp"

namespace tune {
namespace {

struct SharedMap {
  Map map;
  std::atomic<int> next_row = 0;
};

/// Returns the number of rows that it filled.
base::Job<int> fill_rows(std::shared_ptr<SharedMap> shared, base::Stop stop) {
  Map& map = shared->map;
  play::Assembly assembly = play::assemble_alone(map.request.limb, map.request.goal, map.request.tuning);
  std::vector<ik::JointPose> pose;
  play::Solution solution;
  int filled = 0;
  for (int row = shared->next_row++; row < map.side; row = shared->next_row++, ++filled) {
    for (int column = 0; column < map.side && !stop.requested(); ++column) {
      play::retarget(assembly, cell_center(map, column, row));
      pose = assembly.input;
      play::solve(assembly, pose, solution, stop);
      map.cells[row * map.side + column] = {static_cast<float>(solution.results[0].error),
                                            static_cast<std::uint16_t>(solution.outcome.iterations),
                                            play::verdict_of(assembly.members[0], solution).status};
    }
    co_await base::Pause();
  }
  co_return filled;
}

}  // namespace

MapRequest map_request(const play::Frame& frame, std::size_t chain, const ik::Vec3& right,
                       const ik::Vec3& up) {
  const play::ChainFrame& state = frame.chains[chain];
  const double half = play::reach_of(state).outer;
  scene::Tuning tuning = play::tuning_with_mistake(frame.world->chains[chain]);
  tuning.free_root &= !state.pulls_body;
  return {state.limb, state.goal, tuning, state.limb.input.joints[0], right * half, up * half};
}

bool same_map(const MapRequest& a, const MapRequest& b) {
  const auto parts = [](const MapRequest& r) {
    return std::tie(r.tuning, r.center, r.right, r.up, r.limb.rest, r.limb.input.rotations, r.limb.turn);
  };
  play::Goal goal = a.goal;
  std::tie(goal.target, goal.mount, goal.tip_turn) = std::tie(b.goal.target, b.goal.mount, b.goal.tip_turn);
  return parts(a) == parts(b) && goal == b.goal;
}

ik::Vec3 cell_center(const Map& map, int column, int row) {
  const auto across = [&](int cell) { return (2.0 * cell + 1) / map.side - 1; };
  return map.request.center + map.request.right * across(column) - map.request.up * across(row);
}

base::Job<Map> compute_map(MapRequest request, int side, base::Scheduler* scheduler, base::Stop stop) {
  const auto shared = std::make_shared<SharedMap>();
  shared->map = {std::move(request), side, std::vector<MapCell>(static_cast<std::size_t>(side) * side)};
  std::vector<base::Running<int>> helpers;
  for (int lane = 1; scheduler && lane < scheduler->lanes(); ++lane) {
    helpers.emplace_back(*scheduler, base::Priority::spare_time,
                         [&](base::Stop own) { return fill_rows(shared, own); });
  }
  int filled = co_await fill_rows(shared, stop);
  while (filled < side) {
    for (base::Running<int>& helper : helpers) filled += helper.done() ? helper.take() : 0;
    co_await base::Pause();
  }
  co_return shared->map;  // A copy: a helper that got no row may still be reading the request.
}

}  // namespace tune
