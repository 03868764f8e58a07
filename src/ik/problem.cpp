#include "ik/problem.hpp"

#include <algorithm>

#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik {

Outcome detail::run_solver(const Problem& problem, std::span<JointPose> pose, State& state,
                           const Extras& extras, Trace* trace) {
  const Misuse misuse = load(state, problem, pose, extras, trace);
  if (misuse != Misuse::none) return {.misuse = misuse};
  state.solver->run(state);
  if (state.follows_history) smooth_free_motion(state);
  turn_free_tips(state);
  if (state.follows_history) end_frame(state, problem.input);
  std::ranges::copy(state.pose, pose.begin());
  judge(state, problem.tasks, extras);
  return state.outcome;
}

Workspace::Workspace(std::size_t joints, std::size_t tasks) : state_(std::make_unique<detail::State>()) {
  reserve(joints, tasks);
}
Workspace::Workspace(Workspace&& other) noexcept = default;
Workspace& Workspace::operator=(Workspace&& other) noexcept = default;
Workspace::~Workspace() = default;

void Workspace::reserve(std::size_t joints, std::size_t tasks) { detail::reserve(*state_, joints, tasks); }

Outcome solve(const Problem& problem, std::span<JointPose> pose, Workspace& workspace,
              const Extras& extras) noexcept {
  return detail::run_solver(problem, pose, workspace.state(), extras, nullptr);
}

Outcome solve(const Problem& problem, std::span<JointPose> pose, Workspace& workspace, const Extras& extras,
              Trace& trace) {
  return detail::run_solver(problem, pose, workspace.state(), extras, &trace);
}

}  // namespace ik
