#include "ik/solvers/two_bones.hpp"

#include <algorithm>
#include <cmath>

#include "ik/core/triangle.hpp"
#include "ik/tasks/bend.hpp"

namespace ik::detail {
namespace {

/// From 0 for a bend of up to 6° to 1 for one of 12° and more, by the square of its sine.
double bend_clarity(const Vec3& upper, const Vec3& lower, const Vec3& normal) {
  constexpr double slight = 0.011;
  constexpr double plain = 0.043;
  const double scale = squared(upper) * squared(lower);
  if (squared(normal) >= plain * scale) return scale > 0 ? 1 : 0;
  return std::max(0.0, (squared(normal) / scale - slight) / (plain - slight));
}

/// Sets the plan's normal and hinge share. A slight bend in the input leaves the choice to the rest pose.
void find_elbow_axis(const TwoBones& bones, const Vec3& lower, TwoBonePlan& plan) {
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

/// The side of an elbow at `elbow`: a unit vector square to `axis`, or zero if it is on that line.
Vec3 side_of_elbow(const Vec3& elbow, const Vec3& axis) {
  const Vec3 side = across(elbow, axis);
  return squared(side) > invisible * invisible * squared(elbow) ? glm::normalize(side) : Vec3(0);
}

/// From one joint to a later one, across the fixed joints between. `frame` takes on their rotations.
Vec3 rigid_span(const State& state, int from, int to, Quat& frame) {
  // Under an uneven scale the offsets change with the pose. Those at rest give an answer that has no past.
  const auto bone = [&](int joint) { return state.body.joints[joint].offset + state.pose[joint].shift; };
  Vec3 span = bone(from + 1);
  for (int j = from + 1; j < to; ++j) {
    frame *= state.links[j].context.input.rotation;
    span += frame * bone(j + 1);
  }
  return span;
}

}  // namespace

int middle_joint(const State& state, int end) {
  if (end == 2) return 1;
  const auto is_fixed = [&](int joint) { return std::holds_alternative<Fixed>(*state.links[joint].type); };
  if (state.links[end].orientation != none && is_fixed(end)) return none;
  int middle = none;
  for (int j = 1; j < end; ++j) {
    if (is_fixed(j)) continue;
    if (middle != none) return none;
    middle = j;
  }
  return middle;
}

TwoBones two_bones_of(const State& state) {
  const int end = state.effectors[0].joint;
  TwoBones bones{middle_joint(state, end), end};
  const Link& shoulder = state.links[0];
  const Link& elbow = state.links[bones.middle];
  bones.upper = rigid_span(state, 0, bones.middle, bones.before);
  bones.after = bones.before;
  if (const auto* hinge = std::get_if<Hinge>(elbow.type)) {
    bones.hinge = {turned(bones.before, unit_axis(*hinge)), hinge->min, hinge->max, hinge->over_input};
    if (hinge->over_input) bones.after *= joints::off_axis(*hinge, elbow.context.input.rotation);
  }
  Quat below = no_turn;
  bones.lower = turned(bones.after, rigid_span(state, bones.middle, end, below));
  bones.shoulder = shoulder.context.input.rotation;
  bones.elbow = bones.elbow_of(elbow.context.input.rotation);
  if (state.settings.swivel != 0) {
    const Vec3 line = direction_or(bones.upper + bones.elbow * bones.lower, Vec3(0));
    bones.shoulder *= turn_by(line * state.settings.swivel);
  }
  const auto keeps_flat = [](const Vec3& axis) { return axis.x == 0 && axis.y == 0; };
  bones.may_be_flat = keeps_flat(shoulder.mobility.axis) && (!bones.hinge || keeps_flat(bones.hinge->axis));
  return bones;
}

TwoBonePlan plan_two_bones(const State& state, const TwoBones& bones, double soften) {
  const Vec3 root = state.positions[0];
  const Vec3 target = state.effectors[0].target - root;
  const Pole* pole = first_asked<Pole>(state);
  const int bend = pole ? pole->bend : 1;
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
  plan.side =
      wanted_side(pole && pole->point ? std::optional(*pole->point - root) : std::nullopt, bend, plan.axis,
                  input, [&] { return side_of_elbow(state.positions[bones.middle] - root, plan.axis); });
  plan.flat = bones.may_be_flat && plan.side.z == 0 && plan.axis.z == 0 && bones.upper.z == 0 &&
              lower.z == 0 && bones.shoulder.x == 0 && bones.shoulder.y == 0;
  return plan;
}

Vec3 bend_axis(const TwoBones& bones, const TwoBonePlan& plan, const Vec3& normal, bool rolls) {
  const bool backward =
      rolls ? plan.flipped : glm::dot(turned(bones.shoulder, normal), glm::cross(plan.side, plan.axis)) < 0;
  return backward ? -normal : normal;
}

void unroll(const TwoBones& bones, double hinge_share, const Vec3& lower_now, TwoBoneRotations& turns) {
  const Quat shortest =
      turn_between(bones.shoulder * bones.upper, turns.shoulder * bones.upper) * bones.shoulder;
  turns.shoulder = joints::shortest_arc(shortest, turns.shoulder, hinge_share);
  turns.elbow =
      turn_between(bones.elbow * bones.lower, glm::conjugate(turns.shoulder) * lower_now) * bones.elbow;
}

TwoBoneRotations pose_free_two_bones(const TwoBones& bones, const TwoBonePlan& plan) {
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

}  // namespace ik::detail
