#include "ik/solve.hpp"

#include <stdexcept>
#include <string>

#include "ik/core/per_thread.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik {
namespace {

/// A thread's room for a Problem.
struct ChainProblem {
  Workspace workspace;
  std::vector<Joint> joints;
  std::vector<JointPose> input, pose;
  std::vector<Task> tasks;
  std::vector<TaskResult> results;
};

void require_fit(const Chain& chain, const Pose& input, const Pose& pose) {
  if (chain.rest.size() < 2) throw std::invalid_argument("a chain needs at least two joints");
  const std::size_t bones = chain.rest.size() - 1;
  if (!chain.limits.empty() && chain.limits.size() != bones)
    throw std::invalid_argument("a chain needs one limit a bone, or none");
  if (input.joints.empty() || input.rotations.size() != bones || pose.rotations.size() != bones)
    throw std::invalid_argument("a pose needs a root and one rotation a bone");
}

void set_body(ChainProblem& problem, const Chain& chain, const Pose& input, const Pose& start) {
  const std::size_t bones = chain.rest.size() - 1;
  problem.joints.resize(bones + 1);
  problem.input.resize(bones + 1);
  problem.pose.resize(bones + 1);
  for (std::size_t j = 0; j <= bones; ++j) {
    Joint& joint = problem.joints[j];
    joint.parent = static_cast<int>(j) - 1;
    joint.offset = j == 0 ? Vec3(0) : chain.rest[j] - chain.rest[j - 1];
    if (j == bones) {
      joint.type = Fixed{};
    } else if (chain.limits.empty()) {
      joint.type = Free{};
    } else {
      joint.type = joint_type(chain.limits[j]);
    }
    problem.input[j] = {j < bones ? input.rotations[j] : no_turn};
    problem.pose[j] = {j < bones ? start.rotations[j] : no_turn};
  }
}

/// The target comes first, and then any orientation. Returns whether there is one.
bool set_tasks(ChainProblem& problem, const Goal& goal, const Settings& settings) {
  constexpr std::size_t usual_tasks = 8;  // So that a goal's first pole or obstacle finds its room ready.
  const int tip = static_cast<int>(problem.joints.size()) - 1;
  const bool aims = !solver_info(settings.solver).takes(Feature::position);
  const bool oriented = goal.orientation && !aims;
  std::vector<Task>& tasks = problem.tasks;
  tasks.clear();
  tasks.reserve(usual_tasks);
  tasks.push_back({aims ? TaskKind(Aim{tip, goal.target, goal.forward}) : Position{tip, goal.target}});
  if (oriented) tasks.push_back({Orientation{tip - 1, *goal.orientation}});
  if (goal.pole || goal.bend < 0) tasks.push_back({Pole{0, tip, goal.pole, goal.bend}});
  for (const Sphere& obstacle : goal.obstacles) tasks.push_back({Avoid{obstacle}});
  if (settings.stay > 0) tasks.push_back({Stay{}, settings.stay});
  problem.results.reserve(usual_tasks);
  problem.results.resize(tasks.size());
  problem.workspace.reserve(problem.joints.size(), tasks.size());
  return oriented;
}

}  // namespace

Result solve(const Chain& chain, const Goal& goal, const Settings& settings, const Pose& input, Pose& pose,
             Trace* trace) {
  require_fit(chain, input, pose);
  auto& own = detail::per_thread<ChainProblem>();
  set_body(own, chain, input, pose);
  const bool oriented = set_tasks(own, goal, settings);
  const Vec3 root = input.joints[0];
  detail::State& state = own.workspace.state();
  const Outcome outcome = detail::run_solver({{own.joints, root}, own.tasks, own.input, settings}, own.pose,
                                             state, {own.results}, trace);
  if (outcome.misuse != Misuse::none) throw std::invalid_argument(std::string(describe(outcome.misuse)));

  pose.joints.resize(own.joints.size());
  for (std::size_t j = 0; j < pose.joints.size(); ++j) pose.joints[j] = root + state.positions[j];
  for (std::size_t j = 0; j < pose.rotations.size(); ++j) pose.rotations[j] = own.pose[j].rotation;
  const TaskResult& target = own.results[0];
  Result result{target.status, outcome.iterations, target.error, target.limited_joint, outcome.restarted};
  if (!oriented) return result;
  const TaskResult& turn = own.results[1];
  result.angle_error = turn.angle_error;
  if (result.status == Status::reached || (turn.limited_joint && result.status == Status::stalled)) {
    result.status = turn.status;
    result.limited_joint = turn.limited_joint;
  }
  return result;
}

}  // namespace ik
