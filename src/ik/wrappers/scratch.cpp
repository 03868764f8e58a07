#include "ik/wrappers/scratch.hpp"

#include <stdexcept>
#include <string>

#include "ik/core/per_thread.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik::detail {

Scratch& thread_scratch(std::size_t joints) {
  constexpr std::size_t usual_tasks = 8;  // So that a goal's first pole or obstacle finds its room ready.
  auto& scratch = per_thread<Scratch>();
  if (scratch.joints.size() != joints) {
    scratch.joints.resize(joints);
    scratch.input.resize(joints);
    scratch.pose.resize(joints);
    scratch.tasks.reserve(usual_tasks);
    scratch.results.reserve(usual_tasks);
    scratch.workspace.reserve(joints, usual_tasks);
  }
  scratch.tasks.clear();
  return scratch;
}

void require_fit(const Chain& chain, const Pose& input, const Pose& pose) {
  if (chain.rest.size() < 2) throw std::invalid_argument("a chain needs at least two joints");
  const std::size_t bones = chain.rest.size() - 1;
  if (!chain.limits.empty() && chain.limits.size() != bones)
    throw std::invalid_argument("a chain needs one limit a bone, or none");
  if (input.joints.empty() || input.rotations.size() != bones || pose.rotations.size() != bones)
    throw std::invalid_argument("a pose needs a root and one rotation a bone");
}

void load_chain(Scratch& scratch, const Chain& chain, const Pose& input, const Pose& start) {
  const std::size_t bones = chain.rest.size() - 1;
  for (std::size_t j = 0; j <= bones; ++j) {
    Joint& joint = scratch.joints[j];
    joint.parent = static_cast<int>(j) - 1;
    joint.offset = j == 0 ? Vec3(0) : chain.rest[j] - chain.rest[j - 1];
    if (j == bones) {
      joint.type = Fixed{};
    } else if (chain.limits.empty()) {
      joint.type = Free{};
    } else {
      joint.type = type_of(chain.limits[j]);
    }
    scratch.input[j] = {j < bones ? input.rotations[j] : no_turn};
    scratch.pose[j] = {j < bones ? start.rotations[j] : no_turn};
  }
}

Outcome solve_scratch(Scratch& scratch, const Body& body, const Settings& settings, Trace* trace) {
  if (settings.stay > 0) scratch.tasks.push_back({Stay{}, settings.stay});
  scratch.workspace.reserve(body.joints.size(), scratch.tasks.size());
  scratch.results.resize(scratch.tasks.size());
  const Problem problem{body, scratch.tasks, scratch.input, settings};
  const Outcome outcome =
      run_solver(problem, scratch.pose, scratch.workspace.state(), {scratch.results}, trace);
  if (outcome.misuse != Misuse::none) throw std::invalid_argument(std::string(describe(outcome.misuse)));
  return outcome;
}

Result solve_goal(Scratch& scratch, const Body& body, const Goal& goal, const Settings& settings, Pose& pose,
                  Trace* trace) {
  const int tip = static_cast<int>(body.joints.size()) - 1;
  const bool aims = !solver_info(settings.solver).takes(Feature::position);
  const bool oriented = goal.orientation && !aims;
  scratch.tasks.push_back(
      {aims ? TaskKind(Aim{tip, goal.target, goal.forward}) : Position{tip, goal.target}});
  if (oriented) scratch.tasks.push_back({Orientation{tip - 1, *goal.orientation}});
  if (goal.pole || goal.bend < 0) scratch.tasks.push_back({Pole{0, tip, goal.pole, goal.bend}});
  for (const Sphere& obstacle : goal.obstacles) scratch.tasks.push_back({Avoid{obstacle}});

  const Outcome outcome = solve_scratch(scratch, body, settings, trace);
  for (int j = 0; j < tip; ++j) pose.rotations[j] = scratch.pose[j].rotation;
  Result result = result_of(outcome, scratch.results[0]);
  if (!oriented) return result;
  const TaskResult& turn = scratch.results[1];
  result.angle_error = turn.angle_error;
  const bool says_more =
      result.status == Status::reached || (turn.limited_joint && result.status == Status::stalled);
  if (says_more) {
    result.status = turn.status;
    result.limited_joint = turn.limited_joint;
  }
  return result;
}

void store_positions(Scratch& scratch, Pose& pose) {
  const State& state = scratch.workspace.state();
  pose.joints.resize(state.positions.size());
  for (std::size_t j = 0; j < pose.joints.size(); ++j)
    pose.joints[j] = state.body.origin + state.positions[j];
}

}  // namespace ik::detail
