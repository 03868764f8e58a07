#include <array>
#include <cmath>

#include "ik/solvers.hpp"
#include "ik/triangle.hpp"
#include "ik/two_bone.hpp"

// Two bones in a Job: the triangle of two_bone.hpp, with an input pose and limits.

namespace ik::detail {
namespace {

constexpr int settling_sweeps = 4;

/// What is asked of the limb.
struct Aim {
  Vec3 axis{0};  ///< The unit vector toward the target.
  Vec3 side{0};  ///< Square to it, toward the elbow.
  double distance = 0;
  bool flat = false;
};

/// The turn about `hinge` that puts `from` at `distance` from `to`. There are two, and `way` picks one.
Quat hinge_turn(const Vec3& hinge, const Vec3& from, const Vec3& to, double distance, double way) {
  const double rise = glm::dot(from - to, hinge);
  const double level_distance = std::sqrt(std::max(0.0, distance * distance - rise * rise));
  const double bend =
      bend_angle(glm::length(across(from, hinge)), glm::length(across(to, hinge)), level_distance);
  return turn_about(hinge, angle_around(hinge, from, -to) + way * bend);
}

/// The turn that lays a limb along the unit vector `axis` with its elbow toward `side`. The limb is `upper`
/// then `lower`, bent right-handedly about `normal`.
Quat shoulder_turn(const Vec3& upper, const Vec3& lower, const Vec3& normal, const Vec3& axis,
                   const Vec3& side) {
  const Vec3 tip = upper + lower;
  const bool closed = squared(tip) <= 1e-24 * squared(upper);
  const Vec3 along = closed ? direction_or(glm::cross(normal, upper), axis) : glm::normalize(tip);
  return glm::quat_cast(limb_axes(axis, side) * glm::transpose(limb_axes(along, glm::cross(along, normal))));
}

/// The legal elbow, bent right-handedly about `normal`, that comes closest to spanning `distance`.
Quat elbow_for(const Job& job, const Vec3& normal, double distance) {
  const Vec3 upper = job.links[0].bone;
  const Link& elbow = job.links[1];
  const HalfBend half = half_bend(job.links[0].length, elbow.length, distance);
  const bool hinged = std::holds_alternative<Hinge>(elbow.limit);
  const Quat rotation = hinged ? hinge_turn(normal, elbow.bone, -upper, distance, 1)
                               : elbow_turn(upper, elbow.input * elbow.bone, normal, half) * elbow.input;
  return constrain(elbow.limit, elbow.bone, rotation);
}

double span_error(const Job& job, const Quat& elbow, double distance) {
  return std::abs(glm::length(job.links[0].bone + elbow * job.links[1].bone) - distance);
}

/// The axis that the elbow bends right-handedly about, in the upper bone's rest coordinates.
Vec3 elbow_normal(const Job& job, const Goal& goal, const Aim& aim, const InputShape& shape) {
  Vec3 normal = shape.normal;
  if (const auto* hinge = std::get_if<Hinge>(&job.links[1].limit)) {
    normal = glm::dot(unit_axis(*hinge), shape.normal) < 0 ? -unit_axis(*hinge) : unit_axis(*hinge);
  } else if (job.links[0].length > 0) {
    const Vec3 upper = job.links[0].bone;
    normal = direction_or(across(normal, upper / job.links[0].length), turn_axis(upper, upper));
  }

  // A flat limb, or one whose shoulder cannot roll, changes sides by bending the other way.
  const bool rolls = !aim.flat && !std::holds_alternative<Hinge>(job.links[0].limit);
  const bool backward =
      rolls ? goal.bend < 0 : glm::dot(job.links[0].input * normal, glm::cross(aim.side, aim.axis)) < 0;
  if (backward) normal = -normal;
  if (!job.limited) return normal;

  const double asked = span_error(job, elbow_for(job, normal, aim.distance), aim.distance);
  const double other = span_error(job, elbow_for(job, -normal, aim.distance), aim.distance);
  return other < asked - 1e-9 * job.size ? -normal : normal;
}

/// Turns the shoulder so that the limb, its elbow already bent about `normal`, points along the aim.
void aim_shoulder(Job& job, const Aim& aim, const Vec3& normal) {
  const Link& shoulder = job.links[0];
  const Vec3 lower = job.rotations[1] * job.links[1].bone;
  if (const auto* hinge = std::get_if<Hinge>(&shoulder.limit)) {
    job.rotations[0] = turn_around(unit_axis(*hinge), shoulder.bone + lower, aim.axis);
  } else {
    // A skew hinge or a limit can leave the bones bent about some other axis.
    const Vec3 actual = glm::cross(shoulder.bone, lower);
    const bool bent = job.limited && glm::length(actual) > 1e-6 * job.size * job.size;
    job.rotations[0] =
        shoulder_turn(shoulder.bone, lower, bent ? glm::normalize(actual) : normal, aim.axis, aim.side);
    if (!aim.flat) job.rotations[0] = swivel_into_cone(job, job.rotations[0], aim.axis);
  }
  job.rotations[0] = constrain(shoulder.limit, shoulder.bone, job.rotations[0]);
  place(job);
}

void aim_at_target(Job& job, int joint) {
  aim_joint(job, joint, job.joints[2] - job.joints[joint], job.effectors[0].target - job.joints[joint]);
  place(job);
}

/// Tries the poses that could still reach when a limit has stopped the one asked for, nearest to it first.
bool reach_another_way(Job& job, const Aim& aim, const Vec3& normal) {
  const Link& shoulder = job.links[0];
  if (const auto* hinge = std::get_if<Hinge>(&shoulder.limit)) {
    const Vec3 axis = unit_axis(*hinge);
    const double nearer = glm::dot(glm::cross(aim.side, aim.axis), axis) < 0 ? -1 : 1;
    for (const double way : {nearer, -nearer}) {
      const Quat turn = hinge_turn(axis, shoulder.bone, job.effectors[0].target, job.links[1].length, way);
      job.rotations[0] = constrain(shoulder.limit, shoulder.bone, turn);
      place(job);
      aim_at_target(job, 1);
      if (reached(job)) return true;
    }
  }
  const Aim other_side{aim.axis, -aim.side, aim.distance, aim.flat};
  for (const Vec3& way : {-normal, normal}) {
    job.rotations[1] = elbow_for(job, way, aim.distance);
    aim_shoulder(job, other_side, way);
    if (reached(job)) return true;
  }
  return false;
}

/// A limit is in the way: reach on the other side if that works, or else come close on this one.
void settle(Job& job, const Aim& aim, const Vec3& normal) {
  const std::array asked{job.rotations[0], job.rotations[1]};
  if (reach_another_way(job, aim, normal)) return;
  job.rotations[0] = asked[0];
  job.rotations[1] = asked[1];
  place(job);
  for (int i = 0; i < settling_sweeps; ++i) {
    aim_at_target(job, 1);
    aim_at_target(job, 0);
  }
}

}  // namespace

void two_bone(Job& job, const Goal& goal) {
  const Vec3 target = job.effectors[0].target;
  if (tip_of(job) == 1) {  // An orientation has taken the other bone.
    aim_joint(job, 0, job.joints[1], target);
    place(job);
    take_roll_from_input(job);
    return record_aside(job, Pass::aim, 0);
  }

  const InputShape shape = input_shape(job, 0, 2);
  Aim aim;
  aim.distance = soft_distance(glm::length(target), job.size, job.settings.soften);
  aim.axis =
      direction_or(aim.distance > 1e-12 * job.size ? target : job.links[0].input * shape.tip, {1, 0, 0});
  aim.side = bend_side(job, goal, aim.axis);
  aim.flat = aim.side.z == 0 && is_flat(job);
  const Vec3 normal = elbow_normal(job, goal, aim, shape);

  job.rotations[1] = elbow_for(job, normal, aim.distance);
  if (recording(job)) {
    place(job);
    record_aside(job, Pass::bend, 1);
  }
  aim_shoulder(job, aim, normal);
  if (job.limited &&
      glm::distance(job.joints[2], aim.axis * std::min(aim.distance, job.size)) > 1e-9 * job.size) {
    settle(job, aim, normal);
  }
  if (!shape.bent) take_roll_from_input(job);  // No hinge to keep, so no reason to roll.
  record_aside(job, Pass::aim, 0);
}

}  // namespace ik::detail
