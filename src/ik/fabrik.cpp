#include <algorithm>
#include <cmath>

#include "ik/solvers.hpp"

// Aristidou and Lasenby, "FABRIK: A fast, iterative solver for the Inverse Kinematics problem", 2011.

namespace ik::detail {
namespace {

constexpr int max_retreats = 6;

/// The point one bone from `anchor` toward `old`. Where the two coincide the textbook divides by zero; the
/// bone then takes its rest direction, `way` being 1 from its start and -1 from its end.
inline Vec3 drag(const Vec3& anchor, const Vec3& old, const Link& link, double way) {
  const Vec3 gap = old - anchor;
  const double gap2 = squared(gap);
  if (gap2 <= 1e-18 * link.length * link.length) return anchor + link.bone * way;
  return anchor + gap * (link.length / std::sqrt(gap2));
}

bool leads_to_effector(const Job& job, int joint) {
  return moves_effector(job, joint) ||
         std::any_of(job.effectors.begin(), job.effectors.end(),
                     [&](const Effector& effector) { return effector.joint == joint; });
}

/// From where a joint's frame would put its children to where they are.
void gather_pulls(Job& job, int joint) {
  job.pulls.clear();
  for (int child = job.links[joint].child; child != none; child = job.links[child].sibling) {
    if (!leads_to_effector(job, child)) continue;
    job.pulls.push_back({job.frames[joint] * job.links[child].offset, job.joints[child] - job.joints[joint]});
  }
}

/// A joint's frame once turned toward its children. Its own limit is kept against its parent, which has yet
/// to move, and then an only child's against that child, which has moved already.
Quat frame_from_below(Job& job, int joint) {
  turn_joint(job, joint, turn_by(best_turn(job, job.pulls, hinge_axis(job, joint))));
  const Quat frame = parent_frame(job, joint) * job.rotations[joint];
  const int child = job.links[joint].child;
  if (child == none || is_hub(job, joint) || !moves_effector(job, child)) return frame;
  const Link& link = job.links[child];
  const Quat between = glm::normalize(glm::conjugate(frame) * job.frames[child]);
  return job.frames[child] * glm::conjugate(constrain(link.limit, link.bone, between));
}

/// Each joint turns, as one rigid piece, toward its children, and moves to the mean of what they and its
/// own target ask. With one child that is the textbook's step.
void tip_to_root(Job& job) {
  for (int j = tip_of(job); j >= 0; --j) {
    gather_pulls(job, j);
    const Quat frame = frame_from_below(job, j);
    const Quat turn = glm::normalize(frame * glm::conjugate(job.frames[j]));
    job.frames[j] = frame;
    Vec3 move(0);
    for (const Pull& pull : job.pulls) move += pull.to - turn * pull.from;
    std::size_t count = job.pulls.size();
    for (const Effector& effector : job.effectors) {
      if (effector.joint != j) continue;
      move += effector.target - job.joints[j];
      ++count;
    }
    if (count == 0) continue;
    job.joints[j] += move / static_cast<double>(count);
    record(job, Pass::tip_to_root, j);
  }
}

/// Each joint turns toward its children as far as its limit allows, and places them.
void root_to_tip(Job& job) {
  job.joints[0] = Vec3(0);
  record(job, Pass::root_to_tip, 0);
  for (int j = 0; j <= tip_of(job); ++j) {
    job.frames[j] = parent_frame(job, j) * job.rotations[j];
    gather_pulls(job, j);
    if (!job.pulls.empty()) turn_joint(job, j, turn_by(best_turn(job, job.pulls, hinge_axis(job, j))));
    job.frames[j] = parent_frame(job, j) * job.rotations[j];
    for (int child = job.links[j].child; child != none; child = job.links[child].sibling) {
      job.joints[child] = job.joints[j] + job.frames[j] * job.links[child].offset;
      record(job, Pass::root_to_tip, child);
    }
  }
}

}  // namespace

void fabrik_on_points(Job& job) {
  const int tip = tip_of(job);
  const bool traced = recording(job);
  const Link* links = job.links.data();
  Vec3* joints = job.joints.data();
  const auto put = [&](Pass pass, int joint, const Vec3& position) {
    joints[joint] = position;
    if (traced) record(job, pass, joint);
    return position;
  };

  Vec3 last = put(Pass::tip_to_root, tip, job.effectors[0].target);
  for (int j = tip - 1; j >= 0; --j) last = put(Pass::tip_to_root, j, drag(last, joints[j], links[j], -1));

  last = put(Pass::root_to_tip, 0, Vec3(0));
  for (int j = 1; j <= tip; ++j) last = put(Pass::root_to_tip, j, drag(last, joints[j], links[j - 1], 1));

  job.cost = squared(job.effectors[0].target - last);
  job.error = std::sqrt(job.cost);
}

void fabrik_on_frames(Job& job, double ceiling) {
  job.before_step = job.rotations;
  tip_to_root(job);
  root_to_tip(job);
  measure(job);
  if (job.cost <= ceiling) return;

  // Clamped passes can thrash for ever round a target that the limits deny.
  for (int i = 0; i < max_retreats && job.cost > ceiling; ++i) blend_from(job, job.before_step, 0.5);
  if (job.cost > ceiling) restore(job, job.before_step);
  record(job, Pass::bend, 0);
}

}  // namespace ik::detail
