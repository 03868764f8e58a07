#include <algorithm>
#include <cmath>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

double misses_of(State& state) {
  return state.cost + (is_asked(state, Feature::stay) ? cost_of(state, Feature::stay) : 0);
}

}  // namespace

bool nothing_has_changed(State& state) {
  if (!state.continues) return false;
  const History& history = *state.history;
  for (std::size_t t = 0; t < state.tasks.size(); ++t) {
    if (target_of(state.tasks[t].kind) != history.targets[t]) return false;
  }
  const auto input_of = [](const Link& link) { return link.context.input; };
  return std::ranges::equal(state.links, history.input, {}, input_of) &&
         std::abs(misses_of(state) - history.misses) <= rounding * state.size * state.size;
}

double target_step(const State& state) {
  double step = 0;
  for (std::size_t t = 0; t < state.tasks.size(); ++t) {
    if (!is_goal(state.tasks[t].kind) || state.tasks[t].weight == 0) continue;
    const History::Target now = target_of(state.tasks[t].kind);
    const History::Target& last = state.history->targets[t];
    const double turn = rotation_between({last.rotation}, {now.rotation});
    step = std::max({step, glm::distance(now.point, last.point), turn * angle_lever * state.size});
  }
  return step;
}

void end_frame(State& state, std::span<const JointPose> input) {
  History& history = *state.history;
  std::swap(history.before, history.destination);
  history.destination = state.pose;
  history.misses = misses_of(state);
  history.settled = (state.arrived || state.stalled) && !state.unsettled;
  for (std::size_t t = 0; t < state.tasks.size(); ++t) history.targets[t] = target_of(state.tasks[t].kind);
  for (std::size_t j = 0; j < state.links.size(); ++j) history.input[j] = state.links[j].context.input;

  const std::optional<double>& speed = state.settings.max_speed;
  if (speed && has_past(state) && state.solver->takes(Feature::max_speed) &&
      limit_rotation(state.body, input, history.pose, *speed * state.settings.frame_time, state.pose)) {
    for (Link& link : state.links) link.holds = false;
    place(state);
    record(state, Pass::retreat, 0, Guard::max_speed);
    state.outcome.gliding = true;
  }
  history.pose = state.pose;
  ++history.frames;
}

}  // namespace ik::detail
