#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"
#include "ik/tasks/bend.hpp"

// iklab's own solver: scale the bend of a plain chain, descend by Levenberg-Marquardt, and restart on a
// stall.

namespace ik::detail {
namespace {

constexpr double nearly_stretched = 0.85;  // Of the reach.
constexpr double far_off = 0.3;            // Of the reach: too far for a linear step to be much good.
constexpr Patience first_patience{0.98, 3};

/// Fills `state.path.bones` with the chain's bones and `state.path.bends` with the turn vector from each
/// bone's predecessor to it. A straight chain has no bend to scale, so it is given an even one.
void read_bends(State& state, bool straight) {
  const int count = last_joint(state);
  Vec3 even(0);
  if (straight) {
    choose_path(state, 0, count);
    weigh_sides(state);
    even = state.frames[0] * input_shape(state).normal / static_cast<double>(count);
  }
  state.path.bones.resize(count);
  state.path.bends.assign(count, Vec3(0));
  Vec3 previous(0);
  for (int j = 0; j < count; ++j) {
    const Vec3 bone = state.path.bones[j] = state.positions[j + 1] - state.positions[j];
    if (state.lengths[j] == 0) continue;
    if (squared(previous) > 0)
      state.path.bends[j] =
          straight ? across(even, glm::normalize(previous)) : turn_vector(turn_between(previous, bone));
    previous = bone;
  }
}

/// Adds `extra` times its bend to each joint, then turns the chain about its root to face the target.
void bend_and_aim(State& state, double extra) {
  Quat frame = no_turn;
  for (std::size_t j = 0; j < state.path.bones.size(); ++j) {
    frame *= turn_by(state.path.bends[j] * extra);
    state.positions[j + 1] = state.positions[j] + frame * state.path.bones[j];
  }
  record(state, Pass::bend, 0);
  const Vec3 root = state.positions[0];
  const Quat aim = turn_between(state.positions.back() - root, state.effectors[0].target - root);
  for (Vec3& position : state.positions) position = root + aim * (position - root);
  record(state, Pass::aim, 0);
  end_move_on_points(state);
}

/// Near full reach the Jacobian is nearly singular, but the square root of the length that bending takes up
/// is nearly proportional to the bend. So a secant search on one scale for all bends needs only a few sweeps.
void scale_bend(State& state, bool straight) {
  const auto taken_up = [&](const Vec3& tip) {
    return std::sqrt(std::max(0.0, state.size - glm::distance(state.positions[0], tip)));
  };
  const double wanted = taken_up(state.effectors[0].target);
  read_bends(state, straight);
  double sharpest = 0;
  for (const Vec3& bend : state.path.bends) sharpest = std::max(sharpest, glm::length(bend));
  if (sharpest == 0 || wanted == 0) return;

  double last_scale = 0;
  double last_taken = 0;
  double scale = straight ? 1
                          : std::min(wanted / std::max(taken_up(state.positions.back()), negligible * wanted),
                                     pi / sharpest);
  for (bool first = true; unfinished(state); first = false) {
    const double before = state.error;
    begin_iteration(state);
    bend_and_aim(state, straight ? scale : scale - 1);
    const double taken = taken_up(state.positions.back());
    const double slope = (taken - last_taken) / (scale - last_scale);
    if (!(slope > 0) || (!first && state.error > 0.9 * before)) break;
    last_scale = scale;
    last_taken = taken;
    scale = std::max(scale / 8, std::min(scale + (wanted - taken) / slope, pi / sharpest));
  }
}

/// Uniform in -1 to 1. Knuth's MMIX generator, so that restarts are the same on every platform.
double next_random(std::uint64_t& seed) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return static_cast<double>(seed >> 11U) * 0x1p-52 - 1;
}

/// Descends from random poses, and ends in the best pose that it has found.
void restart(State& state) {
  // Of the cost. In motion a jump must gain something, or the body would hop between poses that are as good.
  const double worth_a_jump = state.warm ? 0.8 : 1 - invisible;
  const bool flat = is_flat(state);
  std::uint64_t seed = state.continues ? 1 + state.history->frames : 1;  // Each frame tries new ones.
  double to_beat = worth_a_jump * state.cost;
  state.saved.best = state.pose;
  while (unfinished(state)) {
    begin_iteration(state);
    scatter(state, flat, seed);
    record(state, Pass::restart, 0);
    state.iteration_is_open = !state.arrived;
    descend(state, quick_patience, Guard::none);
    if (!state.arrived && state.cost >= to_beat) continue;
    to_beat = state.cost;
    state.saved.best = state.pose;
    state.outcome.restarted = true;
  }
  if (state.pose == state.saved.best) return;
  restore(state, state.saved.best);
  record(state, Pass::restart, 0);
}

}  // namespace

void scatter(State& state, bool flat, std::uint64_t& seed) {
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    if (link.child == none && !std::holds_alternative<Slide>(*link.type)) continue;
    Vec3 random(0);
    for (int axis = flat || link.mobility.kind == Turning::one_axis ? 2 : 0; axis < 3; ++axis)
      random[axis] = next_random(seed);
    const Vec3 shift = state.pose[j].shift;
    state.pose[j] = blend_joint(*link.type, link.context, state.saved.best[j],
                                joints::sample_of(*link.type, link.context, random), link.compliance);
    if (j == state.free_joint) state.pose[j].shift = shift;
  }
  place(state);
}

void robust(State& state) {
  const bool tracks = is_tracking(state);
  if (tracks) track(state);
  if (state.plain && unfinished(state)) {
    if (lay_in_line(state, true)) return;
    const Vec3 root = state.positions[0];
    const bool straight = glm::distance(root, state.positions.back()) >= state.size * (1 - rounding);
    const bool stretching = glm::distance(root, state.effectors[0].target) > nearly_stretched * state.size;
    if (straight || stretching || state.error > far_off * state.size) scale_bend(state, straight);
  }
  if (tracks && state.arrived) return shorten_move(state);
  if (!unfinished(state)) return;
  // Left to itself, a straight limb bends whichever way rounding leans, which may be against its hinges.
  if (state.limited && state.warm && !is_asked(state, Feature::orientation)) unlock(state, clear_bend);
  // A free root takes up any miss, which is smoother than a jump.
  if (!within_reach(state) || (state.free_joint != none && (state.warm || state.root_moves))) {
    state.stalled = descend(state, {standing_still, 4}, Guard::none);
    return;
  }
  descend(state, first_patience, Guard::none);
  if (unfinished(state)) restart(state);
  if (tracks && state.arrived) shorten_move(state);
}

}  // namespace ik::detail
