#include "play/scripted.hpp"
#include "ik/core/per_thread.hpp"

#include <glm/gtc/quaternion.hpp>

namespace play {

void solve_scripted(const Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution,
                    base::Stop stop, ik::Trace* trace) {
  const std::vector<int>& joints = assembly.members[0].joints;
  const std::span<const ik::PlacedJoint> placed = place(assembly, pose);
  Pose start;
  take_pose(assembly.members[0], pose, placed, start);
  const ik::Settings& settings = assembly.settings;
  const script::Request request{
      assembly.script,    start.joints,        std::get<ik::Position>(assembly.tasks[0].kind).target,
      settings.tolerance, settings.iterations, stop};
  const script::Run& run = solution.script.emplace(script::run(request, trace));

  Quat carried = ik::no_turn;  // What the bones before this one have been turned by, in the world.
  for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
    Quat& rotation = pose[joints[i]].rotation;
    const Quat parent = carried * placed[joints[i]].frame * glm::conjugate(rotation);
    const Quat turn = ik::turn_between(carried * (request.points[i + 1] - request.points[i]),
                                       run.points[i + 1] - run.points[i]);
    rotation = glm::normalize(glm::conjugate(parent) * turn * parent * rotation);
    carried = turn * carried;
  }

  auto& workspace = ik::detail::per_thread<ik::Workspace>();
  workspace.reserve(assembly.joints.size(), assembly.tasks.size());
  solution.results.resize(assembly.tasks.size());
  solution.outcome = ik::solve({assembly.body(), assembly.tasks, assembly.input, settings}, pose, workspace,
                               {.results = solution.results});
  solution.outcome.iterations = run.iterations;
  ik::TaskResult& result = solution.results[0];
  if (!run.error.empty() || !run.flaw.empty()) {
    solution.outcome.reached = false;
    result = {ik::Status::stalled, glm::distance(run.points.back(), request.target)};
  } else if (result.status == ik::Status::stalled && run.iterations == settings.iterations) {
    result.status = ik::Status::out_of_iterations;
  }
}

void show_script(script::Run run, ChainFrame& state) {
  state.result.breakdown = run.error.empty() ? run.flaw : run.error;
  if (!run.flaw.empty()) state.solved.joints = run.points;
  if (!run.flaw.empty() && state.weight == 1) state.shown.joints = run.points;
  state.result.script = std::move(run);
}

}  // namespace play
