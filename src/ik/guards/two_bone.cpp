#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/guards/guards.hpp"
#include "ik/solvers/two_bones.hpp"

// Two bones with guards. The law of cosines is clamped, so that out of reach the limb is straight or folded.
// Where a limit denies the pose that was asked for, the other poses that reach are tried, nearest first.

namespace ik::detail {
namespace {

constexpr Patience correction_patience{0.9999, 4};

/// The turn about `hinge` that puts `from` at `distance` from `to`. There are two, and `way` picks one.
Quat hinge_turn(const Vec3& hinge, const Vec3& from, const Vec3& to, double distance, double way) {
  const double rise = glm::dot(from - to, hinge);
  const double level_distance = std::sqrt(std::max(0.0, distance * distance - rise * rise));
  const double bend =
      bend_angle(glm::length(across(from, hinge)), glm::length(across(to, hinge)), level_distance);
  return turn_about(hinge, angle_around(hinge, from, -to) + way * bend);
}

/// The rotation, swivelled about `axis` as little as brings `bone` into the cone.
Quat swivel_into_cone(const Cone& cone, const Vec3& bone, const Quat& rotation, const Vec3& axis) {
  if (allows(cone, bone, rotation)) return rotation;
  // As the bone swivels, its cosine from the cone's centre is level + swing * cos(angle).
  const Vec3 center = glm::normalize(bone);
  const Vec3 leaning = rotation * center;
  const double level = glm::dot(center, axis) * glm::dot(leaning, axis);
  const double swing = glm::length(across(center, axis)) * glm::length(across(leaning, axis));
  if (swing < rounding) return rotation;
  const double widest = std::acos(std::clamp((std::cos(cone.angle) - level) / swing, -1.0, 1.0));
  const double angle = angle_around(axis, center, leaning);
  return turn_about(axis, std::clamp(angle, -widest, widest) - angle) * rotation;
}

/// The limb of a State, and what is asked of it.
struct PlannedLimb {
  State& state;
  TwoBones bones;
  TwoBonePlan plan;

  void set_rotation(int joint, const Quat& rotation) const {
    set_joint(state, joint, {rotation, state.pose[joint].shift});
  }
  Vec3 lower() const { return state.pose[1].rotation * bones.lower; }

  /// From the wrist to where a limb without limits would put it.
  double miss() const {
    const double a = glm::length(bones.upper);
    const double b = glm::length(bones.lower);
    return glm::distance(state.positions[2] - state.positions[0],
                         plan.axis * std::clamp(plan.distance, std::abs(a - b), a + b));
  }
  bool exact() const { return miss() <= invisible * state.size; }

  /// Bends the elbow right-handedly about `normal`, as nearly as it can, to span the distance. Returns the
  /// shortfall.
  double bend_elbow(const Vec3& normal) const {
    const HalfBend half = half_bend(glm::length(bones.upper), glm::length(bones.lower), plan.distance);
    set_rotation(1, bones.hinge
                        ? hinge_turn(normal, bones.lower, -bones.upper, plan.distance, 1)
                        : elbow_turn(bones.upper, bones.elbow * bones.lower, normal, half) * bones.elbow);
    return std::abs(glm::length(bones.upper + lower()) - plan.distance);
  }

  /// The axis that the elbow bends about: the one asked for, unless the other spans the distance better.
  Vec3 elbow_axis() const {
    Vec3 normal = plan.normal;
    if (bones.hinge)
      normal =
          glm::dot(unit_axis(*bones.hinge), normal) < 0 ? -unit_axis(*bones.hinge) : unit_axis(*bones.hinge);
    normal = bend_axis(bones, plan, normal, !plan.flat && state.links[0].mobility.kind != Turning::one_axis);
    return bend_elbow(-normal) < bend_elbow(normal) - negligible * state.size ? -normal : normal;
  }

  /// Turns the shoulder so that the limb, its elbow already bent about `normal`, lies along the axis.
  void aim_shoulder(const Vec3& normal, const Vec3& side) const {
    const Link& shoulder = state.links[0];
    const Vec3 span = bones.upper + lower();
    if (shoulder.mobility.kind == Turning::one_axis) {
      set_rotation(0, turn_around(shoulder.mobility.axis, span, plan.axis));
      return place(state);
    }
    // A skew hinge or a limit can leave the bones bent about some other axis.
    const Vec3 actual = glm::cross(bones.upper, lower());
    const Vec3 bent =
        glm::length(actual) > invisible * state.size * state.size ? glm::normalize(actual) : normal;
    const bool closed = squared(span) <= rounding * rounding * squared(bones.upper);
    const Vec3 along =
        closed ? direction_or(glm::cross(bent, bones.upper), plan.axis) : direction_or(span, plan.axis);
    Quat rotation = glm::quat_cast(limb_axes(plan.axis, side) *
                                   glm::transpose(limb_axes(along, glm::cross(along, bent))));
    if (const auto* cone = std::get_if<Cone>(shoulder.type); cone && !plan.flat)
      rotation = swivel_into_cone(*cone, bones.upper, rotation, plan.axis);
    TwoBoneRotations turns{rotation, state.pose[1].rotation};
    if (state.links[1].mobility.kind == Turning::ball && plan.hinge_share < 1) {
      unroll(bones, plan.hinge_share, rotation * lower(), turns);
      if (!is_legal(*state.links[1].type, state.links[1].context, {turns.elbow, state.pose[1].shift}))
        turns = {rotation, state.pose[1].rotation};
    }
    set_rotation(0, turns.shoulder);
    set_rotation(1, turns.elbow);
    place(state);
  }

  bool reaches_with(const Vec3& normal, const Vec3& side) const {
    bend_elbow(normal);
    aim_shoulder(normal, side);
    return exact();
  }

  /// With a hinge for a shoulder there are two places for the elbow, and the forearm is aimed from there.
  bool reaches_from_hinge() const {
    const joints::Mobility& mobility = state.links[0].mobility;
    if (mobility.kind != Turning::one_axis) return false;
    const Vec3 target = plan.axis * plan.distance;
    const double nearer = glm::dot(glm::cross(plan.side, plan.axis), mobility.axis) < 0 ? -1 : 1;
    for (const double way : {nearer, -nearer}) {
      set_rotation(0, hinge_turn(mobility.axis, bones.upper, target, glm::length(bones.lower), way));
      place(state);
      aim_joint(state, 1, state.positions[2] - state.positions[1],
                state.positions[0] + target - state.positions[1]);
      place(state);
      if (exact()) return true;
    }
    return false;
  }

  bool reaches_another_way(const Vec3& normal) const {
    constexpr int swivels = 12;  // Each way, up to a half turn.
    const bool searches = state.links[0].mobility.kind == Turning::swing;
    for (int i = 2; searches && i <= 2 * swivels; ++i) {
      const int steps = i % 2 == 0 ? i / 2 : -(i / 2);
      if (reaches_with(normal, turn_about(plan.axis, steps * pi / swivels) * plan.side)) return true;
    }
    return reaches_from_hinge() || reaches_with(-normal, -plan.side) || reaches_with(normal, -plan.side);
  }
};

void pose_limited(const PlannedLimb& limb) {
  State& state = limb.state;
  const Vec3 normal = limb.elbow_axis();
  limb.bend_elbow(normal);
  record_unplaced(state, Pass::bend, 1);
  limb.aim_shoulder(normal, limb.plan.side);
  record(state, Pass::aim, 0);
  if (limb.exact() || limb.miss() <= tolerance_of(state, state.effectors[0])) return;

  state.before_trial = state.pose;
  if (!limb.reaches_another_way(normal)) return restore(state, state.before_trial);
  record(state, Pass::aim, 0, Guard::limit);
}

void pose_free(const PlannedLimb& limb) {
  State& state = limb.state;
  const TwoBoneRotations turns = pose_free_two_bones(limb.bones, limb.plan);
  state.pose[1].rotation = turns.elbow;
  record_unplaced(state, Pass::bend, 1);
  state.pose[0].rotation = turns.shoulder;
  place(state);
  record(state, Pass::aim, 0);
}

/// Where the pose that was asked for is a pop away, reaches with the elbow near to where it was.
void keep_elbow_near(const PlannedLimb& limb) {
  State& state = limb.state;
  const Vec3 elbow = state.start_positions[1] - state.start_positions[0];
  const Vec3 side = side_of_elbow(elbow, limb.plan.axis);
  const Vec3 bent = glm::cross(limb.bones.upper, state.start[1].rotation * limb.bones.lower);
  if (distance_moved(state) <= state.allowed_move || squared(side) == 0 || squared(bent) == 0) return;

  const Vec3 normal = !limb.bones.hinge ? glm::normalize(bent)
                                        : unit_axis(*limb.bones.hinge) *
                                              (glm::dot(limb.bones.hinge->axis, bent) < 0 ? -1.0 : 1.0);
  const double asked_miss = std::max(limb.miss(), tolerance_of(state, state.effectors[0]));
  const double to_go =
      limb.plan.flat ? 0 : angle_around(limb.plan.axis, side, state.positions[1] - state.positions[0]);
  const double most = state.allowed_move / glm::length(across(elbow, limb.plan.axis));
  state.before_trial = state.pose;
  for (const double share : {0.7, 0.3, 0.0}) {
    limb.reaches_with(normal,
                      turn_about(limb.plan.axis, std::clamp(to_go, -share * most, share * most)) * side);
    if (limb.miss() > asked_miss * (1 + negligible) || distance_moved(state) > state.allowed_move) continue;
    record(state, Pass::aim, 0, Guard::glide);
    return;
  }
  restore(state, state.before_trial);
}

/// Levenberg-Marquardt steps for what limits or an uneven scale have left.
void correct(const PlannedLimb& limb) {
  State& state = limb.state;
  EndEffector& effector = state.effectors[0];
  Task& task = state.tasks[effector.task];
  const Task asked = task;
  const Vec3 target = effector.target;
  effector.target = state.positions[0] + limb.plan.axis * limb.plan.distance;  // Softened.
  std::get<Position>(task.kind).target += effector.target - target;
  if (!state.limited) task.tolerance = std::min(*task.tolerance, invisible * state.size);
  measure(state);
  state.stalled = descend(state, correction_patience, Guard::correct);
  task = asked;
  effector.target = target;
  measure(state);
}

void aim_upper_bone(State& state) {
  const Vec3 root = state.positions[0];
  aim_joint(state, 0, state.positions[1] - root, state.effectors[0].target - root);
  place(state);
  record(state, Pass::aim, 0);
  orient_joints(state, Guard::none);
}

/// Within limits, aiming afresh could undo the last frame's corrections.
bool aiming_helps(State& state) {
  if (!state.limited || !has_past(state)) return true;
  const double cost = state.cost;
  Trace* const trace = std::exchange(state.trace, nullptr);
  state.before_trial = state.pose;
  aim_upper_bone(state);
  const bool helps = state.cost < cost;
  restore(state, state.before_trial);
  state.trace = trace;
  return helps;
}

/// For a limb whose other bone an orientation has taken.
void one_bone(State& state) {
  state.may_pop = state.limited;
  if (aiming_helps(state)) aim_upper_bone(state);
  if (state.limited) state.stalled = descend(state, correction_patience, Guard::correct);
}

}  // namespace

void two_bone(State& state) {
  if (state.effectors.empty()) return orient_joints(state, Guard::none);
  if (state.effectors[0].joint == 1) return one_bone(state);
  const TwoBones bones = two_bones_of(state);
  const PlannedLimb limb{state, bones, plan_two_bones(state, bones, state.settings.soften)};
  const auto is_free = [&](int joint) { return std::holds_alternative<Free>(*state.links[joint].type); };
  const bool free = is_free(0) && is_free(1);
  const bool holds = std::exchange(state.links[2].holds, false);  // The hand's turn is a move of its own.
  free ? pose_free(limb) : pose_limited(limb);

  // A flat limb cannot swivel, so it obeys its pole even where that flips it.
  state.may_pop = !free || !limb.plan.flat || !pole_of(state).point;
  if (state.may_pop && has_past(state)) keep_elbow_near(limb);
  state.links[2].holds = holds;
  orient_joints(state, Guard::none);

  const bool only_position_asked = !is_asked(state, Feature::orientation) || holds;
  state.stalled = true;
  const bool exact = (free && !stretches(state)) || limb.exact();
  if (!exact || !only_position_asked) correct(limb);
  state.stalled = state.stalled && !state.arrived;
}

}  // namespace ik::detail
