#include <algorithm>
#include <tuple>
#include <utility>

#include "ik/core/state.hpp"

namespace ik::detail {
namespace {

std::vector<Vec3> world_positions(const State& state) {
  std::vector<Vec3> positions = state.positions;
  for (Vec3& position : positions) position = in_world(state.body, position);
  return positions;
}

}  // namespace

void record_error(const State& state, double error) {
  state.trace->errors.push_back(error);
  std::optional<double> worst;
  for (int t = 0; t < std::ssize(state.tasks); ++t) {
    const auto* orientation = std::get_if<Orientation>(&state.tasks[t].kind);
    if (orientation && !std::ranges::binary_search(state.tip_tasks, t))
      worst = std::max(worst.value_or(0),
                       rotation_between({state.frames[orientation->joint]}, {orientation->target}));
  }
  if (worst) state.trace->angle_errors.push_back(*worst);
}

void open_iteration(State& state) {
  if (state.outcome.iterations > 0 || !state.solver->takes(Feature::iterations)) return;
  count_iteration(state, state.error);
  state.iteration_is_open = true;
}

void note_guard(State& state, Guard guard) {
  if (guard == Guard::none) return;
  state.outcome.guards.add(guard);
  if (!state.trace) return;
  // The next error to be recorded is the one that this move leads to.
  state.trace->guards.resize(state.trace->errors.size() + 1);
  state.trace->guards.back().add(guard);
}

void record(State& state, Pass pass, int joint, Guard guard) {
  note_guard(state, guard);
  if (recording(state)) record(state, {.pass = pass, .joint = joint, .guard = guard});
}

void record(State& state, Step step) {
  note_guard(state, step.guard);
  if (!recording(state)) return;
  step.iteration = state.outcome.iterations;
  step.joints = world_positions(state);
  step.at_hub = step.pass == Pass::tip_to_root ? is_hub(state, step.joint)
                                               : step.pass == Pass::root_to_tip && step.joint > 0 &&
                                                     is_hub(state, state.links[step.joint].parent);
  for (Vec3& point : step.asked) point = in_world(state.body, point);
  for (Vec3& axis : step.axes) axis = state.body.rotation * axis;
  for (Vec3& column : step.columns) column = state.body.rotation * column;
  state.trace->steps.push_back(std::move(step));
}

void record_unplaced(State& state, Pass pass, int joint) {
  if (!recording(state)) return;
  auto placed = std::tie(state.links, state.pose, state.frames, state.positions);
  auto kept = std::tuple(state.links, state.pose, state.frames, state.positions);
  place(state);
  record(state, pass, joint);
  placed = kept;
}

void amend_record(State& state) {
  if (recording(state) && !state.trace->steps.empty())
    state.trace->steps.back().joints = world_positions(state);
}

}  // namespace ik::detail
