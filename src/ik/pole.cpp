#include <algorithm>
#include <cmath>

#include "ik/solvers.hpp"

// Which side a chain bends to.

namespace ik::detail {
namespace {

constexpr double visible_bend = 1e-6;  // Of the size.

/// The way that the inner joints stand out from the line along `axis`, weighted by the bones they hold.
Vec3 bulge(const Job& job, const Vec3& axis) {
  Vec3 sum(0);
  for (int j = 1; j < tip_of(job); ++j)
    sum += job.joints[j] * (job.links[j - 1].length + job.links[j].length);
  const Vec3 side = across(sum, axis);
  return glm::length(side) > visible_bend * job.size * job.size ? glm::normalize(side) : Vec3(0);
}

/// The input's side, carried along by the shortest turn of the input's tip onto `axis`.
Vec3 input_side(const Job& job, int bend, const Vec3& axis) {
  const InputShape shape = input_shape(job, 0, tip_of(job));
  const Vec3 tip = direction_or(job.links[0].input * shape.tip, axis);
  Vec3 normal = job.links[0].input * shape.normal;
  if (squared(tip + axis) > 1e-12) {
    normal = turn_between(tip, axis) * normal;
  } else if (glm::dot(job.joints.back(), axis) > 0 && squared(bulge(job, axis)) > 0 && !is_flat(job)) {
    return bulge(job, axis);  // Straight behind, every turn is as short: go on as the last solve did.
  }
  return direction_or(glm::cross(axis, normal), -perpendicular(axis)) * (bend < 0 ? -1.0 : 1.0);
}

/// Bends every joint the other way, for a root that cannot roll. Keeps that only if the tip stays.
bool mirror(Job& job, const Quat& half_turn) {
  job.before_step = job.rotations;
  job.bones.clear();
  for (int j = 0; j < tip_of(job); ++j) job.bones.push_back(half_turn * (job.joints[j + 1] - job.joints[j]));
  const Vec3 tip = job.joints.back();
  for (int j = 0; j < tip_of(job); ++j) {
    aim_joint(job, j, parent_frame(job, j) * job.rotations[j] * job.links[j].bone, job.bones[j]);
    job.frames[j] = parent_frame(job, j) * job.rotations[j];
  }
  place(job);
  if (glm::distance(tip, job.joints.back()) <= 1e-9 * job.size) return true;
  restore(job, job.before_step);
  return false;
}

}  // namespace

InputShape input_shape(const Job& job, int first, int last) {
  // Twice the area that the limb sweeps from its first joint, as a vector, in the input pose and at rest.
  Vec3 tip(0), area(0), rest_tip(0), rest_area(0);
  Quat frame = no_turn;
  double length = 0;
  for (int j = first; j != last; j = job.links[j].child) {
    const Link& link = job.links[j];
    if (j != first) frame *= link.input;
    area += glm::cross(tip, frame * link.bone);
    tip += frame * link.bone;
    rest_area += glm::cross(rest_tip, link.bone);
    rest_tip += link.bone;
    length += link.length;
  }
  const Vec3 line = squared(tip) > 1e-18 * length * length ? tip : job.links[first].bone;
  const double least = visible_bend * length * length;
  if (glm::length(area) > least) return {line, glm::normalize(area), true};
  if (glm::length(rest_area) > least) return {line, glm::normalize(rest_area), true};

  // A straight limb bends the way that its first hinge has more room for.
  for (int j = job.links[first].child; j != last; j = job.links[j].child) {
    const auto* hinge = std::get_if<Hinge>(&job.links[j].limit);
    if (hinge) return {line, unit_axis(*hinge) * (hinge->min + hinge->max < 0 ? -1.0 : 1.0), false};
  }
  return {line, turn_axis(line, line), false};
}

Vec3 bend_side(const Job& job, const Goal& goal, const Vec3& axis) {
  if (goal.pole) {
    const Vec3 pole = (*goal.pole - job.origin) * (goal.bend < 0 ? -1.0 : 1.0);
    const auto off = [&](const Vec3& line) { return squared(across(pole, line)) > 1e-14 * squared(pole); };
    // A pole in line with the target is off the tip's line only by the miss, which says nothing about a side.
    if (off(axis) && off(direction_or(job.effectors[0].target, axis)))
      return glm::normalize(across(pole, axis));
    if (const Vec3 last = bulge(job, axis); squared(last) > 0) return last;
  }
  return input_side(job, goal.bend, axis);
}

Quat swivel_into_cone(const Job& job, const Quat& rotation, const Vec3& axis) {
  const Link& root = job.links[0];
  const auto* cone = std::get_if<Cone>(&root.limit);
  if (!cone || allows(root.limit, root.bone, rotation)) return rotation;

  // As the bone swivels, its cosine from the cone's centre is level + swing * cos(angle).
  const Vec3 center = root.bone / root.length;
  const Vec3 bone = rotation * center;
  const double level = glm::dot(center, axis) * glm::dot(bone, axis);
  const double swing = glm::length(across(center, axis)) * glm::length(across(bone, axis));
  if (swing < 1e-12) return rotation;
  const double widest = std::acos(std::clamp((std::cos(cone->angle) - level) / swing, -1.0, 1.0));
  const double angle = angle_around(axis, center, bone);
  return turn_about(axis, std::clamp(angle, -widest, widest) - angle) * rotation;
}

void face_pole(Job& job, const Goal& goal) {
  if (!goal.pole && goal.bend >= 0) return;
  if (glm::length(job.joints.back()) <= visible_bend * job.size) return;
  const Vec3 axis = glm::normalize(job.joints.back());
  const Vec3 now = bulge(job, axis);
  const Vec3 side = bend_side(job, goal, axis);
  if (squared(now) == 0 || squared(now - side) < 1e-20) return;

  const Link& root = job.links[0];
  const bool flat = side.z == 0 && is_flat(job);
  const Quat swivel = turn_around(axis, now, side);
  Quat rotation = swivel * job.rotations[0];
  if (!flat) rotation = swivel_into_cone(job, rotation, axis);

  if (allows(root.limit, root.bone, rotation)) {
    job.rotations[0] = constrain(root.limit, root.bone, rotation);
    place(job);
  } else if (glm::dot(now, side) >= 0 || !mirror(job, Quat(0, axis))) {
    return;
  }
  take_roll_from_input(job);
  record_aside(job, Pass::pole, 0);
}

}  // namespace ik::detail
