#include "ik/solvers.hpp"

// Cyclic coordinate descent: from the tip to the root, each joint points the effectors at their targets.

namespace ik::detail {

void ccd_sweep(Job& job) {
  // A turn moves nothing above its joint, so following the effectors alone keeps the sweep linear.
  job.tips.clear();
  for (const Effector& effector : job.effectors) job.tips.push_back(job.joints[effector.joint]);

  for (int j = tip_of(job); j >= 0; --j) {
    const Vec3 pivot = job.joints[j];
    job.pulls.clear();
    for (std::size_t e = 0; e < job.tips.size(); ++e) {
      if (carries(job, j, e)) job.pulls.push_back({job.tips[e] - pivot, job.effectors[e].target - pivot});
    }
    if (job.pulls.empty()) continue;

    Vec3 turn = best_turn(job, job.pulls, hinge_axis(job, j));
    const double angle = glm::length(turn);
    if (angle > job.settings.max_turn && angle > 0) turn *= job.settings.max_turn / angle;
    turn_joint(job, j, turn_by(turn));

    const Quat made = glm::normalize(parent_frame(job, j) * job.rotations[j] * glm::conjugate(job.frames[j]));
    for (std::size_t e = 0; e < job.tips.size(); ++e) {
      if (carries(job, j, e)) job.tips[e] = pivot + made * (job.tips[e] - pivot);
    }
    if (recording(job)) {
      place(job);
      record(job, Pass::turn, j);
    }
  }
  place(job);
}

}  // namespace ik::detail
