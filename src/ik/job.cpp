#include "ik/job.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace ik::detail {
namespace {

/// Claims all scratch at once, so that a rare branch of a later solve finds its room ready.
void reserve(Job& job, std::size_t joints, std::size_t effectors) {
  for (auto* saved : {&job.before_step, &job.before_trial, &job.before_restarts, &job.before_solve})
    saved->reserve(joints);
  job.bones.reserve(joints);
  job.bends.reserve(joints);
  job.pulls.reserve(joints + effectors);
  job.tips.reserve(effectors);
  job.effectors.reserve(effectors);
  job.carried.reserve(joints * effectors);
  job.jacobian.freedoms.reserve(3 * joints);
  job.jacobian.columns.reserve(3 * joints * effectors);
  job.jacobian.misses.reserve(effectors);
  job.jacobian.matrix.reserve(9 * effectors * effectors);
  job.jacobian.vector.reserve(3 * effectors);
}

void connect(Job& job) {
  for (Link& link : job.links) link.child = none;

  for (int j = tip_of(job); j > 0; --j) {
    Link& link = job.links[j];
    Link& parent = job.links[link.parent];
    link.sibling = parent.child;
    parent.child = j;
    parent.bone = link.offset;
    parent.length = glm::length(link.offset);
    parent.span = std::max(parent.span, link.span + parent.length);
  }
  job.size = job.links[0].span;

  const std::size_t count = job.effectors.size();
  job.carried.assign(job.links.size() * count, 0);
  for (std::size_t e = 0; e < count; ++e) {
    for (int j = job.links[job.effectors[e].joint].parent; j != none; j = job.links[j].parent) {
      job.carried[j * count + e] = 1;
    }
  }
}

/// Whether a bone may roll into `frame` with its child's bone left where it is.
bool child_allows(const Job& job, const Link& link, const Quat& frame) {
  const Link& child = job.links[link.child];
  if (std::holds_alternative<Hinge>(child.limit)) return false;
  const auto* cone = std::get_if<Cone>(&child.limit);
  return !cone ||
         angle_between(frame * child.bone, job.frames[link.child] * child.bone) <= cone->angle + 1e-13;
}

}  // namespace

Job& new_job(std::size_t joints, std::size_t effectors, const Settings& settings, Trace* trace) {
  thread_local Job job;
  reserve(job, joints, std::max<std::size_t>(effectors, 2));
  job.links.assign(joints, Link{});
  job.rotations.assign(joints, no_turn);
  job.frames.resize(joints);
  job.joints.resize(joints);
  job.effectors.clear();
  job.hand.reset();
  job.settings = settings;
  job.trace = trace;
  job.iterations = 0;
  job.stuck = job.restarted = false;
  return job;
}

void begin(Job& job) {
  connect(job);
  job.limited = false;
  for (int j = 0; j <= tip_of(job); ++j) {
    Link& link = job.links[j];
    Quat& rotation = job.rotations[j];
    if (link.child == none) {
      link.limit = Free{};
      link.input = rotation = no_turn;
      continue;
    }
    link.input = glm::normalize(link.input);
    rotation = glm::normalize(rotation);
    if (std::holds_alternative<Free>(link.limit)) continue;
    rotation = constrain(link.limit, link.bone, rotation);
    job.limited = true;
  }
  job.settings.tolerance = std::max(job.settings.tolerance, 1e-12 * job.size);  // Rounding is no miss.
  place(job);
  if (!std::isfinite(job.cost + job.size))
    throw std::invalid_argument("a position or rotation is not finite");
}

bool is_flat(const Job& job) {
  const auto flat_link = [](const Link& link) {
    const auto* hinge = std::get_if<Hinge>(&link.limit);
    return link.offset.z == 0 && (!hinge || (hinge->axis.x == 0 && hinge->axis.y == 0));
  };
  return std::all_of(job.links.begin(), job.links.end(), flat_link) &&
         std::all_of(job.joints.begin(), job.joints.end(), [](const Vec3& joint) { return joint.z == 0; }) &&
         std::all_of(job.effectors.begin(), job.effectors.end(),
                     [](const Effector& effector) { return effector.target.z == 0; });
}

Reach reach_between(const Job& job, int first, int last) {
  double total = 0;
  double longest = 0;
  for (int j = last; j != first; j = job.links[j].parent) {
    const double length = glm::length(job.links[j].offset);
    total += length;
    longest = std::max(longest, length);
  }
  return {std::max(0.0, 2 * longest - total), total};
}

void measure(Job& job) {
  double worst = 0;
  job.cost = 0;
  for (const Effector& effector : job.effectors) {
    const double miss = squared(effector.target - job.joints[effector.joint]);
    job.cost += miss;
    worst = std::max(worst, miss);
  }
  job.error = std::sqrt(worst);
}

void place(Job& job) {
  job.joints[0] = Vec3(0);
  job.frames[0] = job.rotations[0];
  for (int j = 1; j <= tip_of(job); ++j) {
    const Link& link = job.links[j];
    job.joints[j] = job.joints[link.parent] + job.frames[link.parent] * link.offset;
    job.frames[j] = job.frames[link.parent] * job.rotations[j];
  }
  measure(job);
}

void restore(Job& job, const std::vector<Quat>& rotations) {
  job.rotations = rotations;
  place(job);
}

void blend_from(Job& job, const std::vector<Quat>& rotations, double weight) {
  for (int j = 0; j <= tip_of(job); ++j) {
    job.rotations[j] = blend(job.links[j].limit, job.links[j].bone, rotations[j], job.rotations[j], weight);
  }
  place(job);
}

void turn_joint(Job& job, int joint, const Quat& turn) {
  const Link& link = job.links[joint];
  const Quat parent = parent_frame(job, joint);
  const Quat local(turn.w, glm::conjugate(parent) * Vec3(turn.x, turn.y, turn.z));
  job.rotations[joint] = constrain(link.limit, link.bone, glm::normalize(local * job.rotations[joint]));
}

std::optional<Vec3> hinge_axis(const Job& job, int joint) {
  const auto* hinge = std::get_if<Hinge>(&job.links[joint].limit);
  if (!hinge) return std::nullopt;
  return parent_frame(job, joint) * unit_axis(*hinge);
}

Vec3 best_turn(const Job& job, std::span<const Pull> pulls, const std::optional<Vec3>& hinge) {
  Vec3 torque(0);
  for (const Pull& pull : pulls) torque += glm::cross(pull.from, pull.to);
  const Vec3 axis = hinge               ? *hinge
                    : pulls.size() == 1 ? turn_axis(pulls[0].from, pulls[0].to)
                                        : direction_or(torque, {0, 0, 1});
  const double sine = glm::dot(axis, torque);
  double cosine = 0;
  for (const Pull& pull : pulls) cosine += glm::dot(across(pull.from, axis), pull.to);
  if (std::abs(sine) + std::abs(cosine) <= 1e-14 * job.size * job.size) return Vec3(0);  // No leverage.
  return axis * std::atan2(sine, cosine);
}

void aim_joint(Job& job, int joint, const Vec3& from, const Vec3& to) {
  const Pull pull{from, to};
  turn_joint(job, joint, turn_by(best_turn(job, {&pull, 1}, hinge_axis(job, joint))));
}

void take_roll_from_input(Job& job) {
  for (int j = 0; j <= tip_of(job); ++j) {
    const Link& link = job.links[j];
    if (link.child == none || std::holds_alternative<Hinge>(link.limit)) continue;
    const Quat parent = parent_frame(job, j);
    const Vec3 bone = glm::conjugate(parent) * (job.joints[link.child] - job.joints[j]);
    Quat rotation = turn_between(link.input * link.bone, bone) * link.input;
    if (is_hub(job, j) || (job.limited && !child_allows(job, link, parent * rotation))) {
      rotation = glm::normalize(glm::conjugate(parent) * job.frames[j]);
    }
    job.rotations[j] = job.limited ? constrain(link.limit, link.bone, rotation) : rotation;
    job.frames[j] = parent * job.rotations[j];
  }
  place(job);
}

void shift_root(Job& job, const Vec3& by) {
  job.origin += by;
  for (Effector& effector : job.effectors) effector.target -= by;
  measure(job);
  record_aside(job, Pass::shift, 0);
}

void record(Job& job, Pass pass, int joint) {
  if (!recording(job)) return;
  Step step{.iteration = job.iterations + 1, .pass = pass, .joint = joint, .joints = job.joints};
  if (job.hand) step.joints.push_back(job.joints.back() + *job.hand);
  for (Vec3& position : step.joints) position += job.origin;
  job.trace->steps.push_back(std::move(step));
}

void record_aside(Job& job, Pass pass, int joint) {
  if (!recording(job)) return;
  record(job, pass, joint);
  job.trace->steps.back().iteration = 0;
}

void record_error(Job& job) {
  if (job.trace) job.trace->errors.push_back(job.error);
}

void end_iteration(Job& job) {
  ++job.iterations;
  record_error(job);
}

}  // namespace ik::detail
