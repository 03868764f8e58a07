#include "ik/solve.hpp"

#include <algorithm>
#include <stdexcept>

#include "ik/solvers.hpp"

namespace ik {
namespace detail {

Job& load_chain(const Chain& chain, std::size_t bones, const Vec3& target, const Settings& settings,
                const Pose& input, const Pose& start, Trace* trace) {
  Job& job = new_job(bones + 1, 1, settings, trace);
  for (std::size_t i = 0; i < bones; ++i) {
    job.links[i + 1].parent = static_cast<int>(i);
    job.links[i + 1].offset = chain.rest[i + 1] - chain.rest[i];
    if (!chain.limits.empty()) job.links[i].limit = chain.limits[i];
    job.links[i].input = input.rotations[i];
    job.rotations[i] = start.rotations[i];
  }
  job.origin = input.joints[0];
  job.effectors.push_back({static_cast<int>(bones), target});
  begin(job);
  return job;
}

void store_chain(const Job& job, Pose& pose) {
  pose.joints.resize(pose.rotations.size() + 1);
  std::copy(job.rotations.begin(), job.rotations.end() - 1, pose.rotations.begin());
  for (std::size_t j = 0; j < job.joints.size(); ++j) pose.joints[j] = job.origin + job.joints[j];
}

}  // namespace detail

namespace {

using namespace detail;

void require_fit(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input,
                 const Pose& pose) {
  if (chain.rest.size() < 2) throw std::invalid_argument("a chain needs at least two joints");
  const std::size_t bones = chain.rest.size() - 1;
  if (!chain.limits.empty() && chain.limits.size() != bones) {
    throw std::invalid_argument("a chain needs one limit a bone, or none");
  }
  if (input.joints.empty() || input.rotations.size() != bones || pose.rotations.size() != bones) {
    throw std::invalid_argument("a pose needs a root and one rotation a bone");
  }
  if (settings.solver == Solver::two_bone && bones != 2 && !(bones == 3 && goal.orientation)) {
    throw std::invalid_argument("the two-bone solver needs two bones, or three and an orientation");
  }
}

/// Moves a free root just far enough for the target to be within reach.
void bring_within_reach(Job& job) {
  const Reach reach = reach_between(job, 0, tip_of(job));
  const Vec3 target = job.effectors[0].target;
  const double distance = glm::length(target);
  const double excess = distance - std::clamp(distance, reach.inner, reach.outer);
  if (excess != 0) shift_root(job, direction_or(target, direction_or(job.joints.back(), {1, 0, 0})) * excess);
}

Result reach_for(Job& job, const Goal& goal) {
  record_error(job);
  if (job.settings.free_root) bring_within_reach(job);
  if (tip_of(job) > 0 && job.settings.solver == Solver::two_bone) {
    two_bone(job, goal);
  } else {
    iterate(job, goal.obstacles);
    const bool steered = job.settings.solver == Solver::dls && !goal.obstacles.empty();
    if (!steered) face_pole(job, goal);  // A swivel would undo the steering.
  }

  const Result result = diagnose(job, 0);
  const bool cannot_reach = result.status != Status::reached && result.status != Status::out_of_iterations;
  if (!job.settings.free_root || !cannot_reach) return result;
  shift_root(job, job.effectors[0].target - job.joints.back());
  return diagnose(job, 0);
}

/// Goes on from a pose whose last bone was stopped by its limit. With the wrist and the tip as two effectors,
/// the whole chain turns to where that bone can point as asked. The pose changes only if both arrive.
void reach_with_wrist_and_tip(const Chain& chain, const Goal& goal, const Settings& settings,
                              const Pose& input, Pose& pose, Result& result, Trace* trace) {
  const int tip = static_cast<int>(chain.rest.size()) - 1;
  const Vec3 target = goal.target - input.joints[0];
  const Quat orientation = glm::normalize(*goal.orientation);
  Job& job = load_chain(chain, tip, target, settings, input, pose, trace);
  const Link& last = job.links[tip - 1];
  job.effectors.push_back({tip - 1, target - orientation * last.bone});
  begin(job);
  job.iterations = result.iterations;
  iterate(job, {});
  result.iterations = job.iterations;
  if (!reached(job)) {
    std::copy(pose.rotations.begin(), pose.rotations.end(), job.rotations.begin());
    place(job);
    return record_aside(job, Pass::orient, tip - 1);
  }

  if (std::holds_alternative<Cone>(last.limit)) {  // Two points leave its roll open.
    const Quat wanted = glm::conjugate(parent_frame(job, tip - 1)) * orientation;
    Quat& rotation = job.rotations[tip - 1];
    rotation = glm::normalize(turn_between(wanted * last.bone, rotation * last.bone) * wanted);
  }
  store_chain(job, pose);
  result = diagnose(job, 0);
}

/// Solves for the wrist, one bone short of the target, and gives the last bone its orientation.
Result reach_oriented(const Chain& chain, const Goal& goal, const Quat& orientation, const Settings& settings,
                      const Pose& input, Pose& pose, Trace* trace) {
  const std::size_t last = chain.rest.size() - 2;
  const Vec3 bone = chain.rest[last + 1] - chain.rest[last];
  const Limit limit = chain.limits.empty() ? Free{} : chain.limits[last];
  const Vec3 hand = orientation * bone;

  Job& job = load_chain(chain, last, goal.target - input.joints[0] - hand, settings, input, pose, trace);
  job.hand = hand;
  Result result = reach_for(job, goal);

  const Quat wanted = glm::normalize(glm::conjugate(job.frames.back()) * orientation);
  const Quat legal = constrain(limit, bone, wanted);
  job.hand = job.frames.back() * legal * bone;
  const Vec3 miss = job.effectors[0].target + hand - job.joints.back() - *job.hand;
  record_aside(job, Pass::orient, static_cast<int>(last));
  if (!allows(limit, bone, wanted)) {
    result.error = glm::length(miss);
    if (result.status == Status::reached && settings.free_root) {
      shift_root(job, miss);
      result.error = 0;
    } else if (result.error <= job.settings.tolerance) {
      result = {.iterations = result.iterations, .error = result.error, .restarted = result.restarted};
    } else if (result.status == Status::reached) {
      result.status = Status::limited;
      result.limited_joint = static_cast<int>(last);
    }
  }
  store_chain(job, pose);
  pose.rotations[last] = legal;
  pose.joints[last + 1] = job.origin + (job.joints.back() + *job.hand);
  return result;
}

}  // namespace

Result solve(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input, Pose& pose,
             Trace* trace) {
  require_fit(chain, goal, settings, input, pose);
  const bool looking = settings.solver == Solver::look_at;
  Result result;
  if (goal.orientation && !looking) {
    result = reach_oriented(chain, goal, glm::normalize(*goal.orientation), settings, input, pose, trace);
    const bool wrist_binds = result.limited_joint == static_cast<int>(chain.rest.size()) - 2;
    if (settings.solver == Solver::robust && wrist_binds)
      reach_with_wrist_and_tip(chain, goal, settings, input, pose, result, trace);
  } else {
    // A look starts from the input, so that how the joints share it does not depend on history.
    const Pose& start = looking ? input : pose;
    Job& job = load_chain(chain, chain.rest.size() - 1, goal.target - input.joints[0], settings, input, start,
                          trace);
    result = looking ? look_at(job, direction_or(goal.forward, {1, 0, 0})) : reach_for(job, goal);
    store_chain(job, pose);
  }
  if (trace) trace->errors.back() = result.error;
  return result;
}

}  // namespace ik
