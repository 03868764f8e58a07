#include <algorithm>
#include <cmath>

#include "ik/solvers.hpp"

// Poses with every joint on one line: the answer at either end of the reach, and a trap anywhere else.

namespace ik::detail {
namespace {

constexpr double at_end = 1e-9;  // Of the reach.

/// The topmost joint that moves `joint` and no other branch.
int start_of_limb(const Job& job, int joint) {
  while (joint != 0 && !is_hub(job, job.links[joint].parent)) joint = job.links[joint].parent;
  return joint;
}

/// The longest vector from `first` to a joint of the limb.
Vec3 span_of(const Job& job, int first, int last) {
  Vec3 span(0);
  for (int j = last; j != first; j = job.links[j].parent) {
    const Vec3 arm = job.joints[j] - job.joints[first];
    if (squared(arm) > squared(span)) span = arm;
  }
  return span;
}

/// From the saved pose, turns each inner joint of a limb by `angle` about its axis in `job.bends`, then aims
/// the limb.
void curl(Job& job, int first, const Effector& effector, double angle) {
  job.rotations = job.before_step;
  for (int j = job.links[effector.joint].parent; j != first; j = job.links[j].parent) {
    const Link& link = job.links[j];
    job.rotations[j] = constrain(link.limit, link.bone, turn_about(job.bends[j], angle) * job.rotations[j]);
  }
  place(job);
  const Vec3 pivot = job.joints[first];
  aim_joint(job, first, job.joints[effector.joint] - pivot, effector.target - pivot);
  place(job);
}

/// Searches for the even curl that comes closest, trying the input's side first. A tiny nudge would also
/// break the deadlock, but the solver would then spend dozens of iterations growing it.
void unlock_limb(Job& job, int first, const Effector& effector) {
  const Vec3 line = direction_or(span_of(job, first, effector.joint), {1, 0, 0});
  const Vec3 hint = across(job.frames[first] * input_shape(job, first, effector.joint).normal, line);
  const Vec3 normal = squared(hint) > 1e-6 ? glm::normalize(hint) : turn_axis(line, line);
  job.bends.resize(job.links.size());
  int bones = 1;
  for (int j = job.links[effector.joint].parent; j != first; j = job.links[j].parent, ++bones) {
    const Vec3 axis = hinge_axis(job, j).value_or(normal);
    job.bends[j] = glm::conjugate(parent_frame(job, j)) * (glm::dot(axis, normal) < -1e-9 ? -axis : axis);
  }

  job.before_step = job.rotations;
  const double locked_cost = job.cost;
  const double close_enough = 1e-6 * job.settings.tolerance * job.settings.tolerance;
  curl(job, first, effector, 0);
  double best_cost = job.cost;
  double best_angle = 0;
  const auto improves = [&](double angle) {
    curl(job, first, effector, angle);
    if (job.cost >= best_cost * (1 - 1e-9)) return false;
    best_cost = job.cost;
    best_angle = angle;
    return true;
  };
  double step = 2.0 / bones;
  for (int tries = 0; tries < 40 && step > 1e-7 && best_cost > close_enough; ++tries) {
    if (!improves(best_angle + step) && !improves(best_angle - step)) step /= 2;
  }

  if (best_cost >= 0.998 * locked_cost) return restore(job, job.before_step);
  curl(job, first, effector, best_angle);
  record(job, Pass::unlock, first);
}

}  // namespace

bool lay_in_line(Job& job, bool straighten_beyond) {
  const Vec3 target = job.effectors[0].target;
  const double distance = glm::length(target);
  const double slack = std::min(at_end * job.size, job.settings.tolerance);
  const auto longest = std::max_element(job.links.begin(), job.links.end(),
                                        [](const Link& a, const Link& b) { return a.length < b.length; });
  const bool fold = distance <= 2 * longest->length - job.size + slack;
  const bool straighten = distance >= job.size - slack && (straighten_beyond || distance <= job.size + slack);
  if (!fold && !straighten) return false;

  // Folded, the longest bone points at the target and all the others away from it.
  const int lead = static_cast<int>(longest - job.links.begin());
  const Vec3 axis = glm::normalize(distance > slack ? target : job.joints[lead + 1] - job.joints[lead]);
  for (int j = 0; j < tip_of(job); ++j) {
    job.joints[j + 1] = job.joints[j] + axis * (straighten || j == lead ? 1.0 : -1.0) * job.links[j].length;
  }
  measure(job);
  record(job, straighten ? Pass::straighten : Pass::fold, 0);
  return true;
}

bool in_line(const Job& job, int first, int last, double slack) {
  const Vec3 span = span_of(job, first, last);
  const Vec3 line = direction_or(span, {1, 0, 0});
  for (int j = last; j != first; j = job.links[j].parent) {
    if (squared(across(job.joints[j] - job.joints[first], line)) > slack * slack * squared(span))
      return false;
  }
  return true;
}

bool unlock(Job& job, double slack) {
  bool locked = false;
  for (const Effector& effector : job.effectors) {
    const int first = start_of_limb(job, effector.joint);
    if (first == effector.joint || !in_line(job, first, effector.joint, slack)) continue;

    // A straight limb that points at a target beyond it has nothing to gain.
    const Vec3 arm = job.joints[effector.joint] - job.joints[first];
    const Vec3 miss = effector.target - job.joints[effector.joint];
    const bool stretched = glm::length(arm) >= (1 - slack) * reach_between(job, first, effector.joint).outer;
    if (stretched && glm::dot(arm, miss) >= 0) continue;
    unlock_limb(job, first, effector);
    locked = true;
  }
  return locked;
}

}  // namespace ik::detail
