#include "play/group_report.hpp"

#include <algorithm>

#include "play/compile.hpp"
#include "play/group_body.hpp"
#include "play/ignored.hpp"
#include "play/mistakes.hpp"

namespace play {
namespace {

/// The chain that puts the limit on a joint of the body, trying `asking` first.
JointIndex owner_of(const GroupFrame& group, int joint, std::size_t asking, const World& world) {
  for (std::size_t i = 0; i <= group.chains.size(); ++i) {
    const std::size_t m = i == 0 ? asking : i - 1;
    const std::vector<int>& joints = group.assembly.members[m].joints;
    const auto j = static_cast<std::size_t>(std::ranges::find(joints, joint) - joints.begin());
    if (limit_of(world.chains[group.chains[m]].tuning, j) &&
        !(i == 0 && limit_was_overruled(group, m, world)))
      return {group.chains[m], static_cast<int>(j)};
  }
  return {group.chains[asking]};
}

std::vector<Ignored> ignored_in(const GroupFrame& group, std::size_t m, const World& world) {
  const Chain& chain = world.chains[group.chains[m]];
  const Member& member = group.assembly.members[m];
  std::vector<Ignored> ignored = ignored_fields(world, chain, group.tuning, on_rig(chain));
  if (limit_was_overruled(group, m, world)) ignored.push_back({"limits", true});
  const auto turns_hub = [](const InputKey& key) { return key.value[0] != Turn{}; };
  if (chain.attach && std::ranges::any_of(chain.input, turns_hub)) ignored.push_back({"input", true});
  if (chain.attach && !chain.tuning.stiffness.empty() && chain.tuning.stiffness[0] > 0)
    ignored.push_back({"stiffness", true});
  if (member.hand_field == "rotation" && !member.hand) ignored.push_back({"rotation", true});
  return ignored;
}

/// A step of the whole body as one member sees it. The matrix is the whole body's, and may be large.
ik::Step step_of(const Assembly& assembly, std::size_t m, const ik::Step& step,
                 const std::vector<Vec3>& before, bool with_matrix) {
  const std::vector<int>& joints = assembly.members[m].joints;
  // Most steps move every joint at once, and name the first.
  const bool of_one = step.pass == ik::Pass::tip_to_root || step.pass == ik::Pass::root_to_tip ||
                      step.pass == ik::Pass::turn || step.pass == ik::Pass::orient ||
                      step.pass == ik::Pass::unlock;
  const auto own = std::ranges::find(joints, step.joint);
  ik::Step seen{.iteration = step.iteration,
                .pass = step.pass,
                .joint = !of_one               ? 0
                         : own == joints.end() ? -1
                                               : static_cast<int>(own - joints.begin()),
                .guard = step.guard,
                .at_hub = step.at_hub,
                .asked = step.asked,
                .jacobian = with_matrix ? step.jacobian : ik::MatrixRows(),
                .singular_values = step.singular_values,
                .damping = step.damping};
  if (m == 0 || !seen.jacobian.empty()) seen.delta = step.delta;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    seen.joints.push_back(step.joints[joints[j]]);
    if (step.axes.empty() || j + 1 == joints.size()) continue;
    const Vec3& axis = seen.axes.emplace_back(step.axes[joints[j]]);
    const bool slides = std::holds_alternative<ik::Slide>(assembly.joints[joints[j]].type);
    seen.columns.push_back(slides ? axis : glm::cross(axis, before.back() - before[j]));
  }
  return seen;
}

std::size_t steps_wanted(const GroupFrame& group, const Chain& chain, const Tracing& tracing) {
  constexpr std::size_t most_points = 2'000'000;
  return tracing.steps_of == chain.name ? most_points / group.assembly.joints.size() : tracing.steps;
}

}  // namespace

void report(GroupFrame& group, const Solution& solution, Frame& frame) {
  const World& world = *frame.world;
  const ik::Outcome& outcome = solution.outcome;
  group.tuning.solver = group.assembly.settings.solver;
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    const Member& member = group.assembly.members[m];
    const ik::TaskResult& verdict = verdict_of(member, solution);
    ChainFrame& state = frame.chains[group.chains[m]];
    Result& result = state.result;
    state.settings = group.assembly.settings;
    state.from_input.reset();
    result.status = verdict.status;
    result.iterations = outcome.iterations;
    result.error = solution.results[member.tasks[0].first].error;
    result.limited = verdict.limited_joint ? std::optional(owner_of(group, *verdict.limited_joint, m, world))
                                           : std::nullopt;
    result.restarted = outcome.restarted;
    result.gliding = outcome.gliding;
    result.guards = outcome.guards;
    if (state.pulls_body && frame.torso_held_back) {
      result.gliding = true;
      result.guards.add(ik::Guard::max_speed);
    }
    result.robust_iterations.reset();
    result.breakdown = outcome.breakdown;
    result.script.reset();
    report_tasks(member, solution, result.tasks);
    if (!group.has_reported) {
      result.ignored = ignored_in(group, m, world);
      state.own_solver = tuning_with_mistake(world.chains[group.chains[m]]).solver;
    }
    if (const Chain& chain = world.chains[group.chains[m]]; closes_loop(chain)) {
      const scene::Loop& loop = *chain.target.as<scene::Loop>();
      state.goal.target = frame.chains[frame.compiled->index[loop.chain]].solved.joints[loop.joint];
    }
  }
  group.has_reported = true;
}

ik::Trace trace_for(const GroupFrame& group, const Tracing& tracing, const World& world) {
  ik::Trace trace{.max_steps = 0};
  for (const std::size_t i : group.chains)
    trace.max_steps = std::max(trace.max_steps, steps_wanted(group, world.chains[i], tracing));
  return trace;
}

void share_trace(const GroupFrame& group, const Tracing& tracing, ik::Trace trace, Frame& frame) {
  if (group.chains.size() == 1) {
    frame.chains[group.chains[0]].trace = std::move(trace);
    return;
  }
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    ChainFrame& state = frame.chains[group.chains[m]];
    const std::size_t studied = steps_wanted(group, frame.world->chains[group.chains[m]], tracing);
    // Every member gets every step, since a tree is stepped as a whole.
    state.trace = {.errors = trace.errors,
                   .max_steps = trace.max_steps,
                   .guards = trace.guards,
                   .angle_errors = trace.angle_errors};
    for (std::size_t i = 0; i < trace.steps.size(); ++i)
      state.trace.steps.push_back(step_of(group.assembly, m, trace.steps[i],
                                          i == 0 ? state.start.joints : state.trace.steps.back().joints,
                                          i < studied));
  }
}

void ask_robust(const GroupFrame& group, std::span<const ik::JointPose> start, base::Stop stop,
                Frame& frame) {
  constexpr int enough_iterations = 300;    // For a robot arm with an orientation, from a cold start.
  constexpr std::size_t most_joints = 200;  // Beyond this, asking would slow the playback.
  const auto might_reach = [&](std::size_t chain) {
    const ChainFrame& state = frame.chains[chain];
    const Result& result = state.result;
    return result.status != ik::Status::reached && !out_of_reach(result) && !result.gliding &&
           !state.goal.looks;
  };
  const ik::Settings& used = group.assembly.settings;
  if (std::ranges::none_of(group.chains, might_reach) || start.size() > most_joints || used.soften > 0 ||
      used.solver == ik::Solver::script ||
      (used.solver == ik::Solver::robust && used.iterations >= enough_iterations))
    return;
  Assembly assembly = group.assembly;
  assembly.settings.solver = ik::Solver::robust;
  assembly.settings.variant = ik::Variant::iklab;
  assembly.settings.iterations = enough_iterations;
  for (const std::size_t i : group.chains) {
    // An engine's body lacks the limits that the engine does not take, and `robust` would keep to them.
    if (std::ranges::count(frame.chains[i].result.ignored, "limits", &Ignored::field) > 0) return;
  }
  std::vector<ik::JointPose> pose(start.begin(), start.end());
  Solution solution;
  solve(assembly, pose, solution, stop);
  if (!solution.outcome.reached) return;
  const int iterations = solution.outcome.iterations <= 25 ? 100 : enough_iterations;
  for (const std::size_t i : group.chains) {
    if (might_reach(i)) frame.chains[i].result.robust_iterations = std::max(iterations, used.iterations);
  }
}

}  // namespace play
