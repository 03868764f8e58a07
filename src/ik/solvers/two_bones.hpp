#pragma once

#include <algorithm>
#include <cmath>

#include "ik/core/triangle.hpp"
#include "ik/tasks/bend.hpp"
#include "ik/two_bone.hpp"

// Two bones with an input pose: the side to bend to, the elbow's hinge, and the roll that goes with them. It
// needs no State, so that a free limb can be solved without one. Positions are from the shoulder.

namespace ik::detail {

struct TwoBones {
  Vec3 upper{0};  ///< At rest.
  Vec3 lower{0};
  Quat shoulder = no_turn;  ///< The input pose.
  Quat elbow = no_turn;
  const Hinge* hinge = nullptr;  ///< The elbow's, if it has one.
  bool may_be_flat = true;       ///< No joint's type takes the limb out of the XY plane.
};

/// What is asked of the limb.
struct TwoBonePlan {
  Vec3 axis{0};  ///< The unit vector toward the target.
  Vec3 side{0};  ///< Square to it, toward the elbow.
  double distance = 0;
  Vec3 normal{0};  ///< The unit axis, in the upper bone's frame, that the input's elbow is bent about.
  /// 1 where that bend is plain to see, so that the limb rolls to keep it; 0 where it is too slight to mean
  /// anything.
  double hinge_share = 0;
  bool flipped = false;
  bool flat = false;
};

/// From 0 for a bend of up to 6° to 1 for one of 12° and more, by the square of its sine.
inline double bend_clarity(const Vec3& upper, const Vec3& lower, const Vec3& normal) {
  constexpr double slight = 0.011;
  constexpr double plain = 0.043;
  const double scale = squared(upper) * squared(lower);
  if (squared(normal) >= plain * scale) return scale > 0 ? 1 : 0;
  return std::max(0.0, (squared(normal) / scale - slight) / (plain - slight));
}

/// Sets the plan's normal and hinge share. A slight bend in the input leaves the choice to the rest pose.
inline void find_elbow_axis(const TwoBones& bones, const Vec3& lower, TwoBonePlan& plan) {
  Vec3 normal = glm::cross(bones.upper, lower);
  plan.hinge_share = bend_clarity(bones.upper, lower, normal);
  if (plan.hinge_share < 1) {
    const Vec3 at_rest = glm::cross(bones.upper, bones.lower);
    const double rest_share = bend_clarity(bones.upper, bones.lower, at_rest);
    const double least2 = invisible * invisible * squared(bones.upper) * squared(lower);
    normal += at_rest * ((1 - plan.hinge_share) * rest_share);
    plan.hinge_share = std::max(plan.hinge_share, rest_share);
    if (squared(normal) <= least2) normal = at_rest;
    // A straight limb bends the way that its hinge has more room for.
    if (squared(normal) <= least2) {
      const Vec3 line = squared(bones.upper) > 0 ? bones.upper : lower;
      normal = bones.hinge ? joints::roomier_axis(*bones.hinge) : turn_axis(line, line);
    }
  }
  plan.normal = normal * (1 / glm::length(normal));
}

/// `present(axis)` gives the side that the elbow has now, as for `wanted_side`.
template <class Present>
TwoBonePlan plan_two_bones(const TwoBones& bones, const Vec3& target, const std::optional<Vec3>& pole,
                           int bend, double soften, const Present& present) {
  TwoBonePlan plan{.distance = glm::length(target), .flipped = bend < 0};
  const Vec3 lower = turned(bones.elbow, bones.lower);
  find_elbow_axis(bones, lower, plan);
  const double scale2 = squared(bones.upper) + squared(lower);
  const Vec3 span = bones.upper + lower;
  const InputShape input{
      turned(bones.shoulder, squared(span) > negligible * negligible * scale2 ? span : bones.upper),
      turned(bones.shoulder, plan.normal)};
  plan.axis = squared(target) > rounding * rounding * scale2 + no_length ? target * (1 / plan.distance)
                                                                         : direction_or(input.tip, {1, 0, 0});
  if (soften > 0)
    plan.distance = soft_distance(plan.distance, glm::length(bones.upper) + glm::length(lower), soften);
  plan.side = wanted_side(pole, bend, plan.axis, input, [&] { return present(plan.axis); });
  plan.flat = bones.may_be_flat && plan.side.z == 0 && plan.axis.z == 0 && bones.upper.z == 0 &&
              lower.z == 0 && bones.shoulder.x == 0 && bones.shoulder.y == 0;
  return plan;
}

/// The way that the elbow bends for a plan. A limb that cannot roll changes sides by bending the other way.
inline Vec3 bend_axis(const TwoBones& bones, const TwoBonePlan& plan, const Vec3& normal, bool rolls) {
  const bool backward =
      rolls ? plan.flipped : glm::dot(turned(bones.shoulder, normal), glm::cross(plan.side, plan.axis)) < 0;
  return backward ? -normal : normal;
}

/// Takes back the roll that a slight bend does not justify. The joints stay where they are.
inline void unroll(const TwoBones& bones, double hinge_share, const Vec3& lower_now,
                   TwoBoneRotations& turns) {
  const Quat shortest =
      turn_between(bones.shoulder * bones.upper, turns.shoulder * bones.upper) * bones.shoulder;
  turns.shoulder = joints::shortest_arc(shortest, turns.shoulder, hinge_share);
  turns.elbow =
      turn_between(bones.elbow * bones.lower, glm::conjugate(turns.shoulder) * lower_now) * bones.elbow;
}

/// The rotations of a limb without limits.
inline TwoBoneRotations pose_free_two_bones(const TwoBones& bones, const TwoBonePlan& plan) {
  const Vec3 lower = turned(bones.elbow, bones.lower);
  const Vec3 hinge = bend_axis(bones, plan, plan.normal, !plan.flat);
  TwoBoneRotations turns = triangle_rotations(bones.upper, lower, hinge, plan.axis, plan.distance, plan.side);
  turns.elbow = product(turns.elbow, bones.elbow);
  // A hinge from the rest pose is not quite square to a forearm that the input has bent a little.
  const double skew = glm::dot(hinge, lower);
  const bool exact = skew * skew <= rounding * rounding * squared(lower);
  if (exact && (plan.flat || plan.hinge_share == 1)) return turns;

  const double a = glm::length(bones.upper);
  const double b = glm::length(lower);
  const Vec3 tip = plan.axis * std::clamp(plan.distance, std::abs(a - b), a + b);
  unroll(bones, plan.hinge_share, tip - turns.shoulder * bones.upper, turns);
  return turns;
}

/// The side of an elbow at `elbow`: a unit vector square to `axis`, or zero if it is on that line.
inline Vec3 side_of_elbow(const Vec3& elbow, const Vec3& axis) {
  const Vec3 side = across(elbow, axis);
  return squared(side) > invisible * invisible * squared(elbow) ? glm::normalize(side) : Vec3(0);
}

// two_bones.cpp: the same from a State whose first three joints are the limb.

TwoBones two_bones_of(const State& state);
TwoBonePlan plan_two_bones(const State& state, const TwoBones& bones, double soften);

/// The pole that the limb obeys, or one that asks for the input's side.
Pole pole_of(const State& state);

}  // namespace ik::detail
