#include "ik/tree.hpp"

#include <algorithm>
#include <stdexcept>

#include "ik/solvers.hpp"

namespace ik {
namespace {

using namespace detail;

constexpr double trunk_ease = 0.1;  // A spine has the longest levers, and would otherwise do the arms' work.
constexpr double relaxation = 0.2;  // The share of the way back to the input that a warm start takes.

void require_fit(const Tree& tree, const Pose& pose) {
  const std::size_t count = tree.rest.size();
  if (count == 0 || tree.parents.size() != count || (!tree.limits.empty() && tree.limits.size() != count)) {
    throw std::invalid_argument("a tree needs one parent a joint, and one limit a joint or none");
  }
  for (int j = 0; j < static_cast<int>(count); ++j) {
    if (j == 0 ? tree.parents[j] != none : tree.parents[j] < 0 || tree.parents[j] >= j) {
      throw std::invalid_argument("a tree's root comes first, and every other joint after its parent");
    }
  }
  if (pose.joints.empty() || pose.rotations.size() != count) {
    throw std::invalid_argument("a tree's pose needs a root and one rotation a joint");
  }
}

Job& load_tree(const Tree& tree, std::span<const Effector> effectors, const Settings& settings,
               const Pose& input, const Pose& start, Trace* trace) {
  Job& job = new_job(tree.rest.size(), effectors.size(), settings, trace);
  for (std::size_t j = 0; j < tree.rest.size(); ++j) {
    Link& link = job.links[j];
    link.parent = tree.parents[j];
    if (j > 0) link.offset = tree.rest[j] - tree.rest[link.parent];
    if (!tree.limits.empty()) link.limit = tree.limits[j];
    link.input = input.rotations[j];
  }
  job.rotations = start.rotations;
  job.origin = input.joints[0];
  for (const Effector& effector : effectors) {
    if (effector.joint < 0 || effector.joint > tip_of(job)) {
      throw std::invalid_argument("an effector names a joint that the tree does not have");
    }
    job.effectors.push_back({effector.joint, effector.target - job.origin});
  }
  if (settings.solver == Solver::two_bone || settings.solver == Solver::look_at)
    job.settings.solver = Solver::robust;
  begin(job);
  for (int j = 0; j <= tip_of(job); ++j) {
    int carried = 0;
    for (std::size_t e = 0; e < effectors.size(); ++e) carried += carries(job, j, e) ? 1 : 0;
    if (carried > 1) job.links[j].ease = trunk_ease;
  }
  return job;
}

std::vector<Result> diagnose_all(Job& job) {
  std::vector<Result> results;
  results.reserve(job.effectors.size());
  for (std::size_t e = 0; e < job.effectors.size(); ++e) results.push_back(diagnose(job, e));
  return results;
}

/// Gives the joints half of the iterations. If that shows a target to be out of their reach, the root then
/// takes up the mean miss after each one.
void iterate_with_free_root(Job& job) {
  const int budget = job.settings.iterations;
  job.settings.iterations = (budget + 1) / 2;
  iterate(job, {});
  const std::vector<Result> results = diagnose_all(job);
  const bool must_move = std::any_of(results.begin(), results.end(), [](const Result& result) {
    return result.status != Status::reached && result.status != Status::out_of_iterations;
  });
  for (int left = budget - job.iterations; must_move && !reached(job) && left >= 0; --left) {
    Vec3 miss(0);
    for (const Effector& effector : job.effectors) miss += effector.target - job.joints[effector.joint];
    shift_root(job, miss / static_cast<double>(job.effectors.size()));
    job.settings.iterations = std::min(budget, job.iterations + 1);
    iterate(job, {});
  }
  job.settings.iterations = budget;
  iterate(job, {});
}

}  // namespace

Pose rest_pose(const Tree& tree) { return {tree.rest, std::vector<Quat>(tree.rest.size(), no_turn)}; }

void forward_kinematics(const Tree& tree, Pose& pose) {
  require_fit(tree, pose);
  pose.joints.resize(tree.rest.size());
  std::vector<Quat> frames = pose.rotations;
  for (std::size_t j = 1; j < tree.rest.size(); ++j) {
    const int parent = tree.parents[j];
    pose.joints[j] = pose.joints[parent] + frames[parent] * (tree.rest[j] - tree.rest[parent]);
    frames[j] = frames[parent] * pose.rotations[j];
  }
}

Pose blend(const Tree& tree, const Pose& input, const Pose& solved, double weight) {
  require_fit(tree, input);
  require_fit(tree, solved);
  Pose pose = input;
  pose.joints[0] += std::clamp(weight, 0.0, 1.0) * (solved.joints[0] - input.joints[0]);
  for (std::size_t child = tree.rest.size() - 1; child > 0; --child) {  // A joint's first child comes last.
    const int j = tree.parents[child];
    const Limit limit = tree.limits.empty() ? Free{} : tree.limits[j];
    pose.rotations[j] =
        blend(limit, tree.rest[child] - tree.rest[j], input.rotations[j], solved.rotations[j], weight);
  }
  forward_kinematics(tree, pose);
  return pose;
}

std::vector<Result> solve_tree(const Tree& tree, std::span<const Effector> effectors,
                               const Settings& settings, const Pose& input, Pose& pose, Trace* trace) {
  require_fit(tree, input);
  require_fit(tree, pose);
  Job& job = load_tree(tree, effectors, settings, input, pose, trace);
  record_error(job);
  // Branches that pull by turns walk their shared joints ever further from the input, unless eased back.
  if (unfinished(job) && job.size > 0) null_space_step(job, {}, relaxation);
  if (!effectors.empty()) settings.free_root ? iterate_with_free_root(job) : iterate(job, {});

  pose.rotations = job.rotations;
  pose.joints = job.joints;
  for (Vec3& joint : pose.joints) joint += job.origin;
  if (trace) trace->errors.back() = job.error;
  return diagnose_all(job);
}

}  // namespace ik
