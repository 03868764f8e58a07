#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/core/triangle.hpp"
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
  if (is_legal(cone, {bone}, {rotation})) return rotation;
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

  const Link& root() const { return state.links[0]; }
  const Link& middle() const { return state.links[bones.middle]; }
  void set_shoulder(const Quat& rotation) const { set_joint(state, 0, {rotation, state.pose[0].shift}); }
  void set_elbow(const Quat& rotation) const {
    set_joint(state, bones.middle, {bones.own_of(rotation), state.pose[bones.middle].shift});
  }
  Quat elbow() const { return bones.elbow_of(state.pose[bones.middle].rotation); }
  Vec3 lower() const { return elbow() * bones.lower; }
  bool swivels() const { return !plan.flat && root().mobility.kind != Turning::one_axis; }

  /// A clip's limb with no pole. Nearly straight, it says little about the side of its bend, so its upper
  /// bone swings from the input by the shortest way.
  bool follows_input() const {
    return bones.hinge && bones.hinge->over_input && !is_asked(state, Feature::pole) &&
           !is_asked(state, Feature::orientation) && std::holds_alternative<Free>(*root().type);
  }

  /// From the wrist to where a limb without limits would put it.
  double miss() const {
    const double a = glm::length(bones.upper);
    const double b = glm::length(bones.lower);
    return glm::distance(state.positions[bones.end] - state.positions[0],
                         plan.axis * std::clamp(plan.distance, std::abs(a - b), a + b));
  }
  bool exact() const { return miss() <= invisible * state.size; }

  /// Bends the elbow right-handedly about `normal`, as nearly as it can, to span the distance. Returns the
  /// shortfall.
  double bend_elbow(const Vec3& normal) const {
    const HalfBend half = half_bend(glm::length(bones.upper), glm::length(bones.lower), plan.distance);
    set_elbow(bones.hinge ? hinge_turn(normal, bones.lower, -bones.upper, plan.distance, 1)
                          : elbow_turn(bones.upper, bones.elbow * bones.lower, normal, half) * bones.elbow);
    return std::abs(glm::length(bones.upper + lower()) - plan.distance);
  }

  /// The way that a hinge folds, if the input is bent that way however slightly.
  std::optional<Vec3> folding_axis() const {
    const Hinge& hinge = *bones.hinge;
    const double straight = angle_around(hinge.axis, bones.lower, bones.upper);
    const bool folds_upward = hinge.max - straight > straight - hinge.min;
    if (spins_freely(hinge) || straight < hinge.min || straight > hinge.max ||
        folds_upward != (hinge_angle(hinge, bones.elbow) >= straight))
      return std::nullopt;
    return folds_upward ? hinge.axis : -hinge.axis;
  }

  /// The axis that the elbow is asked to bend about.
  Vec3 asked_axis() const {
    if (const auto axis = follows_input() ? folding_axis() : std::nullopt) return *axis;
    const Vec3 normal = !bones.hinge                                   ? plan.normal
                        : glm::dot(bones.hinge->axis, plan.normal) < 0 ? -bones.hinge->axis
                                                                       : bones.hinge->axis;
    return bend_axis(bones, plan, normal, swivels());
  }

  /// Turns the shoulder so that the limb, its elbow already bent about `normal`, lies along the axis.
  void aim_shoulder(const Vec3& normal, const Vec3& side) const {
    const Vec3 span = bones.upper + lower();
    if (root().mobility.kind == Turning::one_axis) {
      const Quat now = state.pose[0].rotation;
      const bool keeps_rest = std::get<Hinge>(*root().type).over_input;
      set_shoulder(keeps_rest ? turn_around(root().mobility.axis, now * span, plan.axis) * now
                              : turn_around(root().mobility.axis, span, plan.axis));
      return place(state);
    }
    if (follows_input()) {
      set_shoulder(turn_between(bones.shoulder * span, plan.axis) * bones.shoulder);
      return place(state);
    }
    // A skew hinge or a limit can leave the bones bent about some other axis.
    const Vec3 actual = glm::cross(bones.upper, lower());
    const Vec3 bent =
        glm::length(actual) > invisible * state.size * state.size ? glm::normalize(actual) : normal;
    const bool closed = squared(span) <= rounding * rounding * squared(bones.upper);
    const Vec3 along =
        closed ? direction_or(glm::cross(bent, bones.upper), plan.axis) : direction_or(span, plan.axis);
    // A flat limb never rolls, so its side is the one that its elbow bends to.
    Quat rotation = plan.flat ? turn_around({0, 0, 1}, along, plan.axis)
                              : glm::quat_cast(limb_axes(plan.axis, side) *
                                               glm::transpose(limb_axes(along, glm::cross(along, bent))));
    if (const auto* cone = std::get_if<Cone>(root().type); cone && !plan.flat)
      rotation = swivel_into_cone(*cone, root().context.bone, rotation, plan.axis);
    TwoBoneRotations turns{rotation, elbow()};
    if (middle().mobility.kind == Turning::ball && plan.hinge_share < 1) {
      unroll(bones, plan.hinge_share, rotation * lower(), turns);
      if (!is_legal(*middle().type, middle().context,
                    {bones.own_of(turns.elbow), state.pose[bones.middle].shift}))
        turns = {rotation, elbow()};
    }
    set_shoulder(turns.shoulder);
    set_elbow(turns.elbow);
    place(state);
  }

  bool reaches_with(const Vec3& normal, const Vec3& side) const {
    bend_elbow(normal);
    aim_shoulder(normal, side);
    return exact();
  }

  /// With a hinge for a shoulder there are two places for the elbow, and the forearm is aimed from there.
  bool reaches_from_hinge() const {
    const joints::Mobility& mobility = root().mobility;
    if (mobility.kind != Turning::one_axis) return false;
    const Vec3 target = plan.axis * plan.distance;
    const double nearer = glm::dot(glm::cross(plan.side, plan.axis), mobility.axis) < 0 ? -1 : 1;
    for (const double way : {nearer, -nearer}) {
      set_shoulder(hinge_turn(mobility.axis, bones.upper, target, glm::length(bones.lower), way));
      place(state);
      const Vec3 elbow = state.positions[bones.middle];
      aim_joint(state, bones.middle, state.positions[bones.end] - elbow, state.positions[0] + target - elbow);
      place(state);
      if (exact()) return true;
    }
    return false;
  }

  bool reaches_another_way(const Vec3& normal) const {
    constexpr int swivels = 12;  // Each way, up to a half turn.
    const bool searches = root().mobility.kind == Turning::swing;
    for (int i = 2; searches && i <= 2 * swivels; ++i) {
      const int steps = i % 2 == 0 ? i / 2 : -(i / 2);
      if (reaches_with(normal, turn_about(plan.axis, steps * pi / swivels) * plan.side)) return true;
    }
    return reaches_from_hinge() || reaches_with(-normal, -plan.side) || reaches_with(normal, -plan.side);
  }
};

/// A clip that is on its target already is left exactly as it is.
bool keeps_input(const PlannedLimb& limb) {
  State& state = limb.state;
  const TwoBones& bones = limb.bones;
  const Vec3 span = bones.shoulder * (bones.upper + bones.elbow * bones.lower);
  const double slack = std::min(invisible * state.size, tolerance_of(state, state.effectors[0]));
  // With an uneven scale only the placed pose tells, and a cold start has placed the input.
  const bool is_placed = stretches(state) && !state.warm && state.settings.swivel == 0;
  const Vec3 placed = state.positions[bones.end] - state.positions[0];
  if (!limb.follows_input() ||
      glm::distance(is_placed ? placed : span, limb.plan.axis * limb.plan.distance) >= slack ||
      !is_legal(*limb.middle().type, limb.middle().context, limb.middle().context.input))
    return false;
  state.pose[0].rotation = bones.shoulder;
  state.pose[bones.middle].rotation = limb.middle().context.input.rotation;
  place(state);
  record(state, Pass::aim, 0);
  return true;
}

void pose_limited(const PlannedLimb& limb) {
  State& state = limb.state;
  const Vec3 asked = limb.asked_axis();
  const bool other_spans_better = limb.bend_elbow(-asked) < limb.bend_elbow(asked) - negligible * state.size;
  const Vec3 normal = other_spans_better ? -asked : asked;
  if (other_spans_better) limb.bend_elbow(normal);
  record_unplaced(state, Pass::bend, limb.bones.middle);
  limb.aim_shoulder(normal, limb.plan.side);
  record(state, Pass::aim, 0);
  if (limb.exact() || limb.miss() <= tolerance_of(state, state.effectors[0])) return;

  state.saved.trial = state.pose;
  if (!limb.reaches_another_way(normal)) return restore(state, state.saved.trial);
  record(state, Pass::aim, 0, Guard::limit);
}

void pose_free(const PlannedLimb& limb) {
  State& state = limb.state;
  const TwoBoneRotations turns = pose_free_two_bones(limb.bones, limb.plan);
  state.pose[limb.bones.middle].rotation = limb.bones.own_of(turns.elbow);
  record_unplaced(state, Pass::bend, limb.bones.middle);
  state.pose[0].rotation = turns.shoulder;
  place(state);
  record(state, Pass::aim, 0);
}

/// No swivel turns an elbow that is bent one way into one that is bent the other. So it stays bent as it was
/// on the last frame, for as long as that reaches as well. A flat limb obeys its pole, even where that flips
/// it.
void keep_bend(const PlannedLimb& limb) {
  constexpr double slight_bend = 0.04;  // As a sine: this near to straight, an elbow may cross over.
  State& state = limb.state;
  const TwoBones& bones = limb.bones;
  const Pole* pole = first_asked<Pole>(state);
  if (limb.swivels() ? !bones.hinge : limb.plan.flat && pole && pole->point) return;
  const Vec3 upper = direction_or(bones.upper, Vec3(0));
  const Quat last_elbow = bones.elbow_of(state.history->destination[bones.middle].rotation);
  const auto bend_of = [&](const Quat& elbow) {
    const Vec3 bent = glm::cross(upper, direction_or(elbow * bones.lower, Vec3(0)));
    return bones.hinge ? bones.hinge->axis * glm::dot(bent, bones.hinge->axis) : bent;
  };
  const Vec3 last = bend_of(last_elbow);
  const Vec3 now = bend_of(limb.elbow());
  if (glm::dot(last, now) >= 0 || glm::distance(last, now) < 2 * slight_bend) return;

  const double asked_miss = std::max(limb.miss(), tolerance_of(state, state.effectors[0]));
  state.saved.trial = state.pose;
  limb.reaches_with(glm::normalize(last), limb.plan.side);
  if (limb.miss() > asked_miss * (1 + negligible)) return restore(state, state.saved.trial);
  record(state, Pass::aim, 0, Guard::swivel);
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
  if (!state.limited || !state.continues) return true;
  const double cost = state.cost;
  const Unrecorded trial(state);
  state.saved.trial = state.pose;
  aim_upper_bone(state);
  const bool helps = state.cost < cost;
  restore(state, state.saved.trial);
  return helps;
}

/// For a limb whose other bone an orientation has taken.
void one_bone(State& state) {
  if (aiming_helps(state)) aim_upper_bone(state);
  if (state.limited) state.stalled = descend(state, correction_patience, Guard::correct);
}

void two_bones(State& state) {
  const TwoBones bones = two_bones_of(state);
  const PlannedLimb limb{state, bones, plan_two_bones(state, bones, state.settings.soften)};
  const auto is_free = [&](int joint) { return std::holds_alternative<Free>(*state.links[joint].type); };
  const bool free = is_free(0) && is_free(bones.middle);
  const bool holds =
      std::exchange(state.links[bones.end].holds, false);  // The hand's turn is a move of its own.
  if (free || !keeps_input(limb)) {
    free ? pose_free(limb) : pose_limited(limb);
    if (has_past(state)) keep_bend(limb);
  }
  state.links[bones.end].holds = holds;
  orient_joints(state, Guard::none);

  const bool only_position_asked = !is_asked(state, Feature::orientation) || holds;
  state.stalled = true;
  const bool exact = (free && !stretches(state)) || limb.exact();
  if (!exact || !only_position_asked) correct(limb);
  state.stalled = state.stalled && !state.arrived;
}

/// A clip can swing a forearm until it lies along its hinge. The hinge then only rolls it, and would whirl it
/// round for next to no gain. So the nearer it lies, the less of the range round the clip's angle is used.
std::optional<JointType> cap_rolling_hinge(const State& state, int middle) {
  constexpr double useless = 0.25;  // The sine of the angle from the hinge to the forearm.
  constexpr double sound = 0.5;
  const auto* hinge = std::get_if<Hinge>(state.links[middle].type);
  if (!hinge || !hinge->over_input) return std::nullopt;
  const TwoBones bones = two_bones_of(state);
  const double leverage = glm::length(across(direction_or(bones.lower, Vec3(0)), bones.hinge->axis));
  if (leverage >= sound) return std::nullopt;
  const double room = pi / 2 * std::max(0.0, (leverage - useless) / (sound - useless));
  const double angle =
      std::clamp(hinge_value(*hinge, state.links[middle].context.input), hinge->min, hinge->max);
  return Hinge{hinge->axis, std::max(hinge->min, angle - room), std::min(hinge->max, angle + room), true};
}

}  // namespace

void two_bone(State& state) {
  if (state.effectors.empty()) return orient_joints(state, Guard::none);
  if (state.effectors[0].joint == 1) return one_bone(state);
  const int middle = middle_joint(state, state.effectors[0].joint);
  const std::optional<JointType> capped = cap_rolling_hinge(state, middle);
  if (!capped) return two_bones(state);
  const JointType* own = std::exchange(state.links[middle].type, &*capped);
  two_bones(state);
  const bool was_capped = is_at_limit(state, middle);
  state.links[middle].type = own;
  if (was_capped && !state.arrived && !is_at_limit(state, middle)) note_guard(state, Guard::cap);
}

}  // namespace ik::detail
