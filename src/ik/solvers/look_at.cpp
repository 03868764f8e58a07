#include <algorithm>
#include <cmath>

#include "ik/solvers/solvers.hpp"
#include "ik/tasks/tasks.hpp"

// The tip is an eye. From the root to the tip, each joint makes its share of the turn that is still needed.
// The first iteration begins by turning about the upright axis, as a body does: by the shortest way alone, a
// look behind would go over the top and end upside down.

namespace ik::detail {
namespace {

struct Sight {
  Vec3 eye{0};
  Vec3 direction{0};
};

Sight sight_of(const State& state, const Aim& aim) {
  return {state.positions[aim.joint], state.frames[aim.joint] * aim.forward};
}

/// The point in sight that is as far from `pivot` as the target is: turning it onto the target is exact,
/// though the eye moves too.
Vec3 point_in_range(const Sight& sight, const Vec3& pivot, const Vec3& target) {
  const Vec3 arm = sight.eye - pivot;
  const double ahead = glm::dot(arm, sight.direction);
  const double range2 = ahead * ahead + squared(target - pivot) - squared(arm);
  return sight.eye + sight.direction * std::max(0.0, std::sqrt(std::max(0.0, range2)) - ahead);
}

/// The turn of one joint that would bring the target into sight. It is exact for the last joint alone: a
/// target that is nearer to a lower joint than the eye is may be in sight at no turn of that joint.
Vec3 turn_needed(const State& state, int joint, bool last, const Sight& sight, const Vec3& target) {
  // Where turning hardly moves the target in view, do not turn without end.
  constexpr double least_gain2 = 0.1;
  const Vec3 pivot = state.positions[joint];
  if (last) {
    const Pull pull{point_in_range(sight, pivot, target) - pivot, target - pivot};
    return best_turn(state, joint, {&pull, 1});
  }
  const Vec3 gaze = target - sight.eye;
  const Pull pull{sight.direction * glm::length(gaze), gaze};
  // How far the target moves in the eye's view for each radian of turn, since the eye moves too.
  const double gain = glm::dot(target - pivot, gaze) / std::max(squared(gaze), no_length);
  const double scale =
      state.outcome.iterations == 1 ? 1 / std::max(gain, 1.0) : gain / std::max(gain * gain, least_gain2);
  return scale * best_turn(state, joint, {&pull, 1});
}

/// The sum of the compliances of the path's joints for which `counts(joint)`.
template <class Counts>
double compliance_of(const State& state, const Counts& counts) {
  double sum = 0;
  for (const int joint : state.path.joints) sum += counts(joint) ? state.links[joint].compliance : 0;
  return sum;
}

/// Each joint of the path that `takes_part(joint)` makes its share of `needed(joint, last, sight)`. Every
/// joint has a share at first; later, those at their limits leave theirs to the others.
template <class TakesPart, class Needed>
void share_turn(State& state, const Aim& aim, const TakesPart& takes_part, const Needed& needed) {
  const auto shares = [&](int joint) {
    return takes_part(joint) && (state.outcome.iterations == 1 || !is_at_limit(state, joint));
  };
  double sharing = compliance_of(state, shares);
  auto left = std::ranges::count_if(state.path.joints, takes_part);
  Sight sight = sight_of(state, aim);
  for (const int joint : state.path.joints) {
    const Link& link = state.links[joint];
    if (joint != 0)
      state.positions[joint] = state.positions[link.parent] + parent_frame(state, joint) * link.offset;
    const Quat before = state.frames[joint] = parent_frame(state, joint) * state.pose[joint].rotation;
    if (!takes_part(joint)) continue;
    const double share = link.compliance / std::max(sharing, link.compliance);
    sharing -= shares(joint) ? link.compliance : 0;
    const Vec3 turn = share * needed(joint, --left == 0, sight);
    if (squared(turn) == 0) continue;
    turn_joint(state, joint, turn_by(turn));

    state.frames[joint] = parent_frame(state, joint) * state.pose[joint].rotation;
    const Quat made = glm::normalize(state.frames[joint] * glm::conjugate(before));
    const Vec3 pivot = state.positions[joint];
    sight = {pivot + made * (sight.eye - pivot), made * sight.direction};
    record_unplaced(state, Pass::turn, joint);
  }
  place(state);
}

/// Whether a joint can turn about an axis of the body's space.
bool turns_about(const State& state, int joint, const Vec3& axis) {
  const joints::Mobility& mobility = state.links[joint].mobility;
  if (mobility.kind != Turning::one_axis) return mobility.kind != Turning::none;
  return std::abs(glm::dot(parent_frame(state, joint) * mobility.axis, axis)) > std::sqrt(0.5);
}

/// The axis to turn about first: `up`, or else the line of a chain that stands across its line of sight.
std::optional<Vec3> upright_axis(const State& state, const Aim& aim) {
  if (aim.up) return aim.up;
  const Vec3 line = direction_or(state.positions[aim.joint] - state.positions[0], Vec3(0));
  return squared(across(line, sight_of(state, aim).direction)) > 0.5 ? std::optional(line) : std::nullopt;
}

/// A flat chain stays flat, so it faces about all at once, at a root that stands upright.
void face_about(State& state, const Aim& aim, const Vec3& up) {
  const Vec3 bone = direction_or(state.frames[0] * state.links[0].context.bone, Vec3(0));
  const bool behind =
      glm::dot(across(sight_of(state, aim).direction, bone), aim.target - state.positions[0]) < 0;
  if (!behind || state.links[0].mobility.kind != Turning::ball || glm::dot(bone, up) < 1 - clear_bend) return;
  set_joint(state, 0, {Quat(0, bone) * state.pose[0].rotation, state.pose[0].shift});
  place(state);
  record(state, Pass::turn, 0);
}

void turn_round(State& state, const Aim& aim, const Vec3& up) {
  const Vec3 base = state.positions[0];
  share_turn(
      state, aim, [&](int joint) { return turns_about(state, joint, up); },
      [&](int, bool, const Sight& sight) {
        const bool overhead = glm::length(across(aim.target - base, up)) <= negligible * state.size;
        return overhead ? Vec3(0) : up * angle_around(up, sight.direction, aim.target - base);
      });
}

/// An upright eye does not tip over to see behind itself. Where limits stop it from turning round, this gives
/// the target as it would be if it lay straight ahead.
Vec3 turn_round_within_limits(State& state, const Aim& aim, const Vec3& up) {
  constexpr double slight = radians(1);
  const Vec3 base = state.positions[0];
  const auto left = [&] { return angle_around(up, sight_of(state, aim).direction, aim.target - base); };
  turn_round(state, aim, up);
  if (!aim.up || !state.limited || glm::length(across(aim.target - base, up)) <= negligible * state.size)
    return aim.target;
  // What one joint could not take, the others may.
  for (std::size_t pass = 0; pass < 2 * state.path.joints.size() && std::abs(left()) > slight; ++pass)
    turn_round(state, aim, up);
  if (std::abs(left()) <= slight) return aim.target;
  for (const int joint : state.path.joints) {
    if (is_at_limit(state, joint)) state.held_joint = joint;
  }
  return base + turn_about(up, -left()) * (aim.target - base);
}

void stand_upright(State& state, const Aim& aim) {
  double left = roll_to_upright(state, aim);
  const Vec3 axis = sight_of(state, aim).direction;
  double sharing = compliance_of(state, [&](int joint) { return turns_about(state, joint, axis); });
  if (std::abs(left) <= negligible || sharing == 0) return;
  share_turn(
      state, aim, [&](int joint) { return turns_about(state, joint, axis); },
      [&](int joint, bool, const Sight&) {
        const double whole = left;
        const double compliance = state.links[joint].compliance;
        left -= left * compliance / std::max(sharing, compliance);
        sharing -= compliance;
        return axis * whole;
      });
}

}  // namespace

void look_at(State& state) {
  const Aim* const asked = first_asked<Aim>(state);
  if (!asked) return;
  Aim aim = *asked;
  choose_path(state, 0, aim.joint);
  const auto turns = [&](int joint) { return state.links[joint].mobility.kind != Turning::none; };

  while (unfinished(state) && !state.stalled) {
    const double before = state.cost + state.error * state.error;  // Straight behind, the angle stays put.
    begin_iteration(state);
    if (state.outcome.iterations > 1) {
      stand_upright(state, aim);
    } else if (const auto up = upright_axis(state, aim)) {
      if (is_flat(state))
        face_about(state, aim, *up);
      else
        aim.target = turn_round_within_limits(state, aim, *up);
    }
    share_turn(state, aim, turns, [&](int joint, bool last, const Sight& sight) {
      return turn_needed(state, joint, last, sight, aim.target);
    });
    state.stalled = std::abs(state.cost + state.error * state.error - before) <= rounding * before;
  }
}

}  // namespace ik::detail
