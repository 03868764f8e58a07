#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/guards/guards.hpp"
#include "ik/tasks/bend.hpp"

// A limb that is in line with its target is at a saddle: no small turn of any one joint helps, so no classic
// step leaves it. A tiny nudge would, but the solver would then spend dozens of iterations growing it. This
// searches for a bend that is worth making. All indices here are into `state.path.joints`.

namespace ik::detail {
namespace {

/// The joints from `first` to `last` all bend by one angle, and the limb is then aimed from `pivot`.
struct Curl {
  std::size_t pivot = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  double angle = 0;
  double cost = 0;
};

Vec3 position_at(const State& state, std::size_t index) { return state.positions[state.path.joints[index]]; }

/// The longest vector from one joint to a later one.
Vec3 span_from(const State& state, std::size_t first) {
  Vec3 span(0);
  for (std::size_t i = first + 1; i < state.path.joints.size(); ++i) {
    const Vec3 arm = position_at(state, i) - position_at(state, first);
    if (squared(arm) > squared(span)) span = arm;
  }
  return span;
}

/// The first joint from which all that follow are on one line.
std::size_t start_of_line(const State& state, double slack) {
  const Vec3 tip = position_at(state, state.path.joints.size() - 1);
  std::size_t first = state.path.joints.size() - 1;
  for (Vec3 line(0); first > 0; --first) {
    const Vec3 arm = position_at(state, first - 1) - tip;
    if (squared(glm::cross(arm, line)) >
        slack * slack * std::max(squared(arm), squared(line)) * squared(line))
      break;
    if (squared(arm) > squared(line)) line = arm;
  }
  return first;
}

/// Gives each joint its axis of bending in `state.path.bends`, in its parent's frame: the input's side first.
void choose_bends(State& state, std::size_t first) {
  weigh_sides(state);
  const Vec3 line = direction_or(span_from(state, first), {1, 0, 0});
  const Vec3 hint = across(state.frames[state.path.joints[first]] * input_shape(state, first).normal, line);
  const Vec3 normal = squared(hint) > invisible ? glm::normalize(hint) : turn_axis(line, line);
  state.path.bends.clear();
  for (const int joint : state.path.joints) {
    const joints::Mobility& mobility = state.links[joint].mobility;
    const Quat back = glm::conjugate(parent_frame(state, joint));
    Vec3 axis = back * normal;
    if (mobility.kind == Turning::one_axis) {
      const bool only_rolls = glm::length(across(mobility.axis, back * line)) <= clear_bend;
      axis = only_rolls                                    ? Vec3(0)
             : glm::dot(mobility.axis, axis) < -negligible ? -mobility.axis
                                                           : mobility.axis;
    }
    state.path.bends.push_back(axis * state.links[joint].compliance);
  }
}

void aim_from(State& state, std::size_t pivot, const Vec3& target) {
  const Vec3 from = position_at(state, pivot);
  aim_joint(state, state.path.joints[pivot], position_at(state, state.path.joints.size() - 1) - from,
            target - from);
  place_path(state);
}

/// Makes a curl from the saved path, and returns the miss squared.
double make_curl(State& state, const Curl& curl, const Vec3& target) {
  for (std::size_t i = 0; i < state.path.joints.size(); ++i) {
    const JointPose& saved = state.path.pose[i];
    state.pose[state.path.joints[i]] = saved;
    if (i >= curl.first && i <= curl.last)
      set_joint(state, state.path.joints[i],
                {turn_by(state.path.bends[i] * curl.angle) * saved.rotation, saved.shift});
  }
  place_path(state);
  aim_from(state, curl.pivot, target);
  if (curl.pivot > 0) aim_from(state, 0, target);
  return squared(target - position_at(state, state.path.joints.size() - 1));
}

/// A pattern search on the angle, among those with the sign of `step`.
Curl refine(State& state, Curl best, double step, const Vec3& target, double close_enough) {
  constexpr int most_tries = 40;
  const auto improves = [&](double angle) {
    if (angle * step < 0) return false;
    Curl curl = best;
    curl.angle = angle;
    curl.cost = make_curl(state, curl, target);
    if (curl.cost >= best.cost * (1 - negligible)) return false;
    best = curl;
    return true;
  };
  for (int tries = 0; tries < most_tries && std::abs(step) > invisible / 10 && best.cost > close_enough;
       ++tries) {
    if (!improves(best.angle + step) && !improves(best.angle - step)) step /= 2;
  }
  return best;
}

/// The best of a few bends of each of a few joints.
Curl best_single_bend(State& state, const Vec3& target, double cost) {
  constexpr std::size_t most_joints = 8;
  const std::size_t inner = state.path.joints.size() - 2;
  Curl best{.cost = cost};
  for (std::size_t i = 1; i <= inner; i += (inner + most_joints - 1) / most_joints) {
    for (const double angle : {0.4, -0.4, 1.3, -1.3, 2.5, -2.5}) {
      Curl curl{i - 1, i, i, angle};
      curl.cost = make_curl(state, curl, target);
      if (curl.cost < best.cost) best = curl;
    }
  }
  return best;
}

Unlocking unlock_limb(State& state, const EndEffector& effector, double slack, bool any_limb) {
  constexpr double worth_a_jump = 0.5;  // Of the cost.
  constexpr double precision = 1e-3;    // Of the tolerance.
  const Vec3 target = effector.target;
  const double tolerance = tolerance_of(state, effector);
  const double locked = squared(target - state.positions[effector.joint]);
  choose_path(state, start_of_limb(state, effector.joint), effector.joint);
  if (state.path.joints.size() < 2 || locked <= tolerance * tolerance) return Unlocking::not_locked;

  const std::size_t last = state.path.joints.size() - 1;
  const std::size_t first = start_of_line(state, slack);
  double length = 0;
  for (std::size_t i = first + 1; i <= last; ++i)
    length += glm::length(state.links[state.path.joints[i]].offset);
  // A straight limb that points at a target beyond it has nothing to gain.
  const Vec3 arm = position_at(state, last) - position_at(state, first);
  const bool stretching =
      glm::length(arm) >= (1 - slack) * length && glm::dot(arm, target - position_at(state, last)) >= 0;
  const bool curls = !stretching && (first == 0 || first + 1 < last);
  const bool searches =
      (any_limb || (curls && first == 0)) && last > 1 && !(stretching && first == 0 && !state.limited);
  if (!curls && !searches) return Unlocking::not_locked;

  save_path(state);
  choose_bends(state, curls ? first : 0);
  const double close_enough = precision * precision * tolerance * tolerance;
  Curl best{.cost = deadlocked * locked};
  bool found = false;
  // The other way is tried only if the input's does not reach, since it may be against a hinge.
  for (const double way : {1.0, -1.0}) {
    if (!curls || best.cost <= tolerance * tolerance) break;
    Curl even{first, first + 1, last - 1};
    even.cost = make_curl(state, even, target);
    even = refine(state, even, 2 * way / static_cast<double>(last - first), target, close_enough);
    if (even.cost < best.cost * (found ? deadlocked : 1)) {
      best = even;
      found = true;
    }
  }
  if (searches && best.cost > worth_a_jump * locked) {
    Curl single = best_single_bend(state, target, curls ? 4 * locked : locked);
    if (single.first > 0)
      single = refine(state, single, std::copysign(0.4, single.angle), target, close_enough);
    if (single.first > 0 && single.cost < worth_a_jump * locked) {
      best = single;
      found = true;
    }
  }
  if (!found) {
    restore_path(state);
    return Unlocking::in_vain;
  }
  make_curl(state, best, target);
  return Unlocking::moved;
}

}  // namespace

Unlocking unlock(State& state, double slack, bool any_limb) {
  any_limb = any_limb && within_reach(state);
  const double cost = state.cost;
  const double error = state.error;
  state.saved.step = state.pose;
  int pivot = none;
  bool tried = false;
  for (const EndEffector& effector : state.effectors) {
    const Unlocking unlocking = unlock_limb(state, effector, slack, any_limb);
    if (unlocking == Unlocking::moved) pivot = state.path.joints[0];
    tried = tried || unlocking != Unlocking::not_locked;
  }
  if (!tried) return Unlocking::not_locked;
  if (pivot != none) place(state);
  if (pivot == none || state.cost >= cost) {
    restore(state, state.saved.step);
    return Unlocking::in_vain;
  }
  // The bend is an iteration of its own. With no iterations left it is part of the last one: otherwise a
  // chain with one iteration a frame would stay deadlocked.
  if (!std::exchange(state.iteration_is_open, false) && has_iterations(state)) count_iteration(state, error);
  record(state, Pass::unlock, pivot, Guard::unlock);
  state.sweep.cost_ceiling = state.cost;
  return Unlocking::moved;
}

}  // namespace ik::detail
