#include "ik/tree.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

#include "ik/wrappers/scratch.hpp"

namespace ik {
namespace {

void require_fit(const Tree& tree, const Pose& pose) {
  const std::size_t count = tree.rest.size();
  if (count == 0 || tree.parents.size() != count || (!tree.limits.empty() && tree.limits.size() != count)) {
    throw std::invalid_argument("a tree needs one parent a joint, and one limit a joint or none");
  }
  for (int j = 0; j < static_cast<int>(count); ++j) {
    if (j == 0 ? tree.parents[j] != -1 : tree.parents[j] < 0 || tree.parents[j] >= j) {
      throw std::invalid_argument("a tree's root comes first, and every other joint after its parent");
    }
  }
  if (pose.joints.empty() || pose.rotations.size() != count) {
    throw std::invalid_argument("a tree's pose needs a root and one rotation a joint");
  }
}

void load_tree(detail::Scratch& scratch, const Tree& tree, const Pose& input, const Pose& start) {
  for (std::size_t j = 0; j < tree.rest.size(); ++j) {
    const int parent = tree.parents[j];
    scratch.joints[j] = {parent, j == 0 ? Vec3(0) : tree.rest[j] - tree.rest[parent], Fixed{}};
    scratch.input[j] = scratch.pose[j] = {};
    if (j == 0) continue;
    scratch.joints[parent].type = tree.limits.empty() ? Free{} : detail::type_of(tree.limits[parent]);
    scratch.input[parent] = {input.rotations[parent]};
    scratch.pose[parent] = {start.rotations[parent]};
  }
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
  detail::Scratch& scratch = detail::thread_scratch(tree.rest.size());
  load_tree(scratch, tree, input, pose);
  for (const Effector& effector : effectors)
    scratch.tasks.push_back({Position{effector.joint, effector.target}});
  Settings able = settings;
  if (!solver_info(settings.solver).takes(Feature::branches)) able.solver = Solver::robust;
  const Outcome outcome = detail::solve_scratch(scratch, {scratch.joints, input.joints[0]}, able, trace);

  for (std::size_t j = 0; j < tree.rest.size(); ++j) pose.rotations[j] = scratch.pose[j].rotation;
  detail::store_positions(scratch, pose);
  std::vector<Result> results;
  results.reserve(effectors.size());
  for (std::size_t e = 0; e < effectors.size(); ++e)
    results.push_back(detail::result_of(outcome, scratch.results[e]));
  return results;
}

}  // namespace ik
