#include <algorithm>
#include <cmath>

#include "ik/solvers.hpp"

// The tip is an eye. From the root to the tip, each joint makes its share of the turn that is still needed.

namespace ik::detail {
namespace {

struct Sight {
  Vec3 eye{0};
  Vec3 direction{0};
};

Sight sight_of(const Job& job, const Vec3& forward) {
  return {job.joints.back(), job.frames.back() * forward};
}

Vec3 nearest_point(const Sight& sight, const Vec3& target) {
  return sight.eye + sight.direction * std::max(0.0, glm::dot(target - sight.eye, sight.direction));
}

/// The point in sight that is as far from `pivot` as the target is: turning it onto the target is exact,
/// though the eye moves too.
Vec3 point_in_range(const Sight& sight, const Vec3& pivot, const Vec3& target) {
  const Vec3 arm = sight.eye - pivot;
  const double ahead = glm::dot(arm, sight.direction);
  const double range2 = ahead * ahead + squared(target - pivot) - squared(arm);
  return sight.eye + sight.direction * std::max(0.0, std::sqrt(std::max(0.0, range2)) - ahead);
}

bool is_bound(const Job& job, int joint) {
  return binds(job.links[joint].limit, job.links[joint].bone, job.rotations[joint]);
}

/// The turn of one joint that would bring the target into sight. It is exact for the last joint alone: a
/// target that is nearer to a lower joint than the eye is may be in sight at no turn of that joint.
Vec3 turn_needed(const Job& job, int joint, const Sight& sight) {
  const Vec3 target = job.effectors[0].target;
  const Vec3 pivot = job.joints[joint];
  if (joint + 1 == tip_of(job)) {
    const Pull pull{point_in_range(sight, pivot, target) - pivot, target - pivot};
    return best_turn(job, {&pull, 1}, hinge_axis(job, joint));
  }
  const Vec3 gaze = target - sight.eye;
  const Pull pull{sight.direction * glm::length(gaze), gaze};
  // How far the target moves in the eye's view for each radian of turn, since the eye moves too.
  const double gain = glm::dot(target - pivot, gaze) / std::max(squared(gaze), 1e-290);
  const double scale = job.iterations == 0 ? 1 / std::max(gain, 1.0) : gain / std::max(gain * gain, 0.1);
  return scale * best_turn(job, {&pull, 1}, hinge_axis(job, joint));
}

void sweep(Job& job, const Vec3& forward) {
  Sight sight = sight_of(job, forward);

  // Every joint has a share at first; later, those at their limits leave theirs to the others.
  const auto shares = [&](int joint) { return job.iterations == 0 || !is_bound(job, joint); };
  int sharing = 0;
  for (int j = 0; j < tip_of(job); ++j) sharing += shares(j) ? 1 : 0;

  for (int j = 0; j < tip_of(job); ++j) {
    const double share = 1.0 / std::max(sharing, 1);
    sharing -= shares(j) ? 1 : 0;
    const Vec3 pivot = job.joints[j];
    const Quat before = parent_frame(job, j) * job.rotations[j];
    turn_joint(job, j, turn_by(share * turn_needed(job, j, sight)));

    job.frames[j] = parent_frame(job, j) * job.rotations[j];
    job.joints[j + 1] = pivot + job.frames[j] * job.links[j].bone;
    const Quat made = glm::normalize(job.frames[j] * glm::conjugate(before));
    sight = {pivot + made * (sight.eye - pivot), made * sight.direction};
    if (recording(job)) {
      place(job);
      record(job, Pass::turn, j);
    }
  }
  place(job);
}

}  // namespace

Result look_at(Job& job, const Vec3& forward) {
  const Vec3 target = job.effectors[0].target;
  const auto measure_sight = [&] {
    job.error = glm::distance(target, nearest_point(sight_of(job, forward), target));
  };
  measure_sight();
  record_error(job);
  while (unfinished(job)) {
    const double before = job.error;
    sweep(job, forward);
    measure_sight();
    end_iteration(job);
    job.stuck = job.error > 0.99 * before;
    if (std::abs(job.error - before) <= 1e-12 * before) break;
  }

  Result result{.iterations = job.iterations, .error = job.error};
  if (reached(job)) return result;
  const Link& head = job.links[tip_of(job) - 1];
  if (glm::distance(target, job.joints[tip_of(job) - 1]) < head.length) {
    result.status = Status::too_close;
    return result;
  }
  if (job.stuck)
    result.limited_joint = blame(job, 0, point_in_range(sight_of(job, forward), Vec3(0), target));
  result.status = result.limited_joint ? Status::limited : Status::out_of_iterations;
  return result;
}

}  // namespace ik::detail
