#include "tune/map.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>

#include "play/assembly.hpp"
#include "play/jacobian.hpp"
#include "play/mistakes.hpp"

namespace tune {
namespace {

struct SharedMap {
  Map map;
  std::atomic<int> next_row = 0;
};

/// Spread evenly round Z for a flat chain, and otherwise over all rotations.
std::vector<ik::Quat> trial_orientations(const MapRequest& request) {
  constexpr int count = 12;
  constexpr double golden = 2.399963229728653;  // Radians.
  const bool flat = play::jacobian_of({.limb = request.limb, .shown = request.limb.input}).flat;
  std::vector<ik::Quat> rotations;
  rotations.reserve(count);
  for (int i = 0; i < count; ++i) {
    const auto about_z = [](double angle) { return ik::turn_about({0, 0, 1}, angle); };
    const ik::Quat roll = about_z(2 * ik::pi * (flat ? i : 5 * i) / count);
    rotations.push_back(flat ? roll
                             : about_z(golden * i) *
                                   ik::turn_about({0, 1, 0}, std::acos(1 - (2 * i + 1.0) / count)) * roll);
  }
  return rotations;
}

/// Of a cell whose position is met in the pose `reaching`.
float dexterity_at(const MapRequest& request, const ik::Vec3& target, std::span<const ik::Quat> rotations,
                   const std::vector<ik::JointPose>& reaching) {
  play::Assembly assembly =
      play::assemble_alone(request.limb,
                           {.target = target,
                            .orientation = ik::no_turn,
                            .oriented_joint = static_cast<int>(request.limb.types.size()) - 1},
                           request.tuning);
  play::Solution solution;
  float met = 0;
  for (const ik::Quat& rotation : rotations) {
    std::get<ik::Orientation>(assembly.tasks[1].kind).target = rotation;
    std::vector<ik::JointPose> pose = reaching;
    play::solve(assembly, pose, solution);
    met += solution.outcome.reached ? 1 : 0;
  }
  return met / static_cast<float>(rotations.size());
}

/// Returns the number of rows that it filled.
base::Job<int> fill_rows(std::shared_ptr<SharedMap> shared, base::Stop stop) {
  Map& map = shared->map;
  play::Assembly assembly = play::assemble_alone(map.request.limb, map.request.goal, map.request.tuning);
  std::vector<ik::JointPose> pose;
  play::Solution solution;
  const std::vector<ik::Quat> rotations =
      map.request.dexterity ? trial_orientations(map.request) : std::vector<ik::Quat>();
  int filled = 0;
  for (int row = shared->next_row++; row < map.side; row = shared->next_row++, ++filled) {
    for (int column = 0; column < map.side && !stop.requested(); ++column) {
      play::retarget(assembly, cell_center(map, column, row));
      pose = assembly.input;
      play::solve(assembly, pose, solution, stop);
      map.cells[row * map.side + column] = {static_cast<float>(solution.results[0].error),
                                            static_cast<std::uint16_t>(solution.outcome.iterations),
                                            play::verdict_of(assembly.members[0], solution).status};
      if (map.request.dexterity && solution.outcome.reached)
        map.cells[row * map.side + column].dexterity =
            dexterity_at(map.request, cell_center(map, column, row), rotations, pose);
    }
    co_await base::Pause();
  }
  co_return filled;
}

}  // namespace

MapRequest map_request(const play::Frame& frame, const scene::MapOverlay& overlay, const ik::Vec3& right,
                       const ik::Vec3& up) {
  const std::size_t chain = *scene::find_named(frame.world->chains, overlay.chain);
  const play::ChainFrame& state = frame.chains[chain];
  const double half = play::reach_of(state).outer;
  scene::Tuning tuning = play::tuning_with_mistake(frame.world->chains[chain]);
  tuning.free_root &= !state.pulls_body;
  const std::vector<ik::Vec3>& joints = state.limb.input.joints;
  const ik::Vec3 toward = glm::cross(right, up);
  const bool is_round = play::has_round_reach(state.limb) && !is_robot(frame.world->chains[chain]);
  const double depth = overlay.offset + (is_round ? 0 : glm::dot(joints.back() - joints[0], toward));
  MapRequest request{state.limb,
                     state.goal,
                     tuning,
                     joints[0] + toward * depth,
                     right * half,
                     up * half,
                     overlay.value == scene::MapValue::dexterity};
  if (!request.dexterity) return request;
  request.tuning = {
      .solver = ik::Solver::robust, .tolerance = 0.002 * half, .angle_tolerance = 1, .iterations = 60};
  request.goal = {};
  return request;
}

bool same_map(const MapRequest& a, const MapRequest& b) {
  const auto parts = [](const MapRequest& r) {
    return std::tie(r.tuning, r.dexterity, r.center, r.right, r.up, r.limb.rest, r.limb.input.rotations,
                    r.limb.turn);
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
