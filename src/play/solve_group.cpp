#include "play/solve_group.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/error.hpp"
#include "play/engine_limb.hpp"
#include "play/goals.hpp"
#include "play/group_body.hpp"
#include "play/ignored.hpp"
#include "play/limbs.hpp"
#include "play/mistakes.hpp"
#include "play/scripted.hpp"
#include "scene/engines.hpp"

namespace play {
namespace {

using Poses = std::vector<ik::JointPose>;

/// A group on its way through one frame.
struct GroupSolve {
  const Group& group;
  const ChainIndex& index;
  Frame& frame;
  Assembly assembly;
  Tuning tuning;  ///< The lead's, as far as it suits the group.

  const Chain& chain(std::size_t member) const { return frame.world->chains[group[member]]; }
  ChainFrame& state(std::size_t member) const { return frame.chains[group[member]]; }
  std::size_t member_of(std::string_view name) const {
    return std::ranges::find(group, index[name]) - group.begin();
  }
};

/// The lead's solver if it can take every member's target, and otherwise `robust`. On a rig no chain is
/// another's branch, so each keeps its own tolerance, and the group has the largest of their budgets.
Tuning tuning_for(const GroupSolve& solve) {
  Tuning tuning = tuning_with_mistake(solve.chain(0));
  ik::Feature needed = solve.group.size() > 1 ? ik::Feature::branches : ik::Feature::none;
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    const Chain& chain = solve.chain(m);
    needed = needed | (closes_loop(chain) ? ik::Feature::loop
                       : looks(chain)     ? ik::Feature::aim
                                          : ik::Feature::position);
    if (on_rig(chain)) tuning.iterations = std::max(tuning.iterations, chain.tuning.iterations);
  }
  if (!takes(tuning, needed)) tuning.solver = ik::Solver::robust;
  return tuning;
}

/// The parts of a goal that wait for the limb.
void finish_goal(const Chain& chain, const Limb& limb, Goal& goal) {
  if (chain.pole && chain.pole_rides) goal.pole = ik::transform_point(limb.to_world, *chain.pole);
  const auto& orientation = chain.orientation;
  if (!orientation || goal.orientation) return;
  goal.oriented_joint = orientation->joint.value_or(static_cast<int>(limb.types.size()) - 1);
  goal.orientation_weight = orientation->weight;
  goal.orientation = ik::turn_about(glm::normalize(orientation->direction), ik::radians(orientation->roll)) *
                     ik::turn_between(rest_bone(limb, goal.oriented_joint), orientation->direction);
}

void set_tasks(GroupSolve& solve) {
  Assembly& assembly = solve.assembly;
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    const Chain& chain = solve.chain(m);
    ChainFrame& state = solve.state(m);
    finish_goal(chain, state.limb, state.goal);
    std::optional<int> loop;
    if (closes_loop(chain))
      loop = assembly.members[solve.member_of(chain.target.as<scene::Loop>()->chain)]
                 .joints[chain.target.as<scene::Loop>()->joint];
    add_tasks(assembly, m, goal_with_mistake(chain, state), loop);
    if (m == 0 || !on_rig(chain)) continue;
    for (const auto& [task, field] : assembly.members[m].tasks)
      assembly.tasks[task].tolerance =
          field == "orientation" ? ik::radians(chain.tuning.angle_tolerance) : chain.tuning.tolerance;
  }
  if (takes(solve.tuning, ik::Feature::avoid)) solve.state(0).goal.obstacles = solve.frame.world->obstacles;
  add_body_tasks(assembly, solve.state(0).goal);
}

Pose pose_of(const Start& start, const Limb& limb, bool free_root) {
  Pose pose{.rotations = start.rotations, .shifts = start.shifts.empty() ? limb.input.shifts : start.shifts};
  for (Quat& rotation : pose.rotations) {
    // Typed values need this; saved ones must stay as they are to the last bit.
    if (std::abs(glm::length(rotation) - 1) > 1e-12) rotation = glm::normalize(rotation);
  }
  if (free_root && start.root) pose.shifts[0] = *start.root - limb.rest[0];
  return pose;
}

/// Where the solver begins. Returns the history that goes with it, if it is a warm start.
ik::History* set_start(const GroupSolve& solve, Poses& pose) {
  const Assembly& assembly = solve.assembly;
  pose = assembly.input;
  for (std::size_t m = 1; m < solve.group.size(); ++m) solve.state(m).history = {};
  if (!solve.tuning.warm_start || !takes(solve.tuning, ik::Feature::warm_start)) return nullptr;

  ik::History& history = solve.state(0).history;
  if (history.destination.size() != pose.size() || history.targets.size() != assembly.tasks.size())
    history = {pose.size(), assembly.tasks.size()};
  for (std::size_t m = solve.group.size(); m-- > 0;) {
    const auto& start = solve.chain(m).start;
    const ChainFrame& state = solve.state(m);
    if (start && starts_at(*solve.frame.world, start->time, solve.frame.index)) {
      put_pose(assembly.members[m], pose_of(*start, state.limb, solve.tuning.free_root), pose);
      history.forget();
    } else if (!state.solved.rotations.empty()) {
      put_pose(assembly.members[m],
               takes(solve.tuning, ik::Feature::keeps_blend) ? state.shown : state.solved, pose);
    }
  }
  return &history;
}

/// Gives every member its part of a pose of the body.
void share_out(const GroupSolve& solve, const Poses& pose, Pose ChainFrame::*into) {
  const std::vector<ik::PlacedJoint> placed = place(solve.assembly, pose);
  for (std::size_t m = 0; m < solve.group.size(); ++m)
    solve.state(m).*into = take_pose(solve.assembly.members[m], pose, placed);
}

/// Each joint is blended by the largest weight of the chains that turn it.
Poses blended(const GroupSolve& solve, const Poses& solved) {
  const Assembly& assembly = solve.assembly;
  Poses shown = solved;
  std::vector<double> weights(solved.size(), -1);
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    const Member& member = assembly.members[m];
    const ChainFrame& state = solve.state(m);
    for (std::size_t j = member.owns_root ? 0 : 1; j + 1 < member.joints.size(); ++j) {
      const int joint = member.joints[j];
      if (state.weight <= weights[joint]) continue;
      weights[joint] = state.weight;
      const ik::Joint& shared = assembly.joints[joint];
      const Vec3 bone = ik::squared(shared.bone) > 0 ? shared.bone : rest_bone(state.limb, j);
      shown[joint] =
          ik::blend_joint(std::ranges::count(assembly.over_clip, joint) > 0 ? ik::Free{} : shared.type,
                          {bone, assembly.input[joint]}, assembly.input[joint], solved[joint], state.weight);
    }
  }
  return shown;
}

/// An engine has its own way to begin a frame, and to blend. Either is found by solving again from `pose`.
Poses solved_with(const GroupSolve& solve, Poses pose, const ik::History* history, int iterations,
                  double weight, base::Stop stop) {
  Assembly assembly = solve.assembly;
  assembly.settings.iterations = iterations;
  assembly.settings.weight = weight;
  ik::History copy = history ? *history : ik::History();
  Solution solution;
  play::solve(assembly, pose, solution, stop, history ? &copy : nullptr);
  return pose;
}

/// The chain that puts the limit on a joint of the body, trying `asking` first.
JointIndex owner_of(const GroupSolve& solve, int joint, std::size_t asking) {
  for (std::size_t i = 0; i <= solve.group.size(); ++i) {
    const std::size_t m = i == 0 ? asking : i - 1;
    const std::vector<int>& joints = solve.assembly.members[m].joints;
    const auto j = static_cast<std::size_t>(std::ranges::find(joints, joint) - joints.begin());
    if (limit_of(solve.chain(m).tuning, j) &&
        !(i == 0 && limit_was_overruled(solve.assembly, solve.group, m, *solve.frame.world)))
      return {solve.group[m], static_cast<int>(j)};
  }
  return {solve.group[asking]};
}

void report(const GroupSolve& solve, const Solution& solution) {
  const World& world = *solve.frame.world;
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    const Chain& chain = solve.chain(m);
    const Member& member = solve.assembly.members[m];
    const ik::TaskResult& verdict = verdict_of(member, solution);
    ChainFrame& state = solve.state(m);
    state.lead = solve.group[0];
    state.settings = solve.assembly.settings;
    state.result = {.status = verdict.status,
                    .iterations = solution.outcome.iterations,
                    .error = solution.results[member.tasks[0].first].error,
                    .restarted = solution.outcome.restarted,
                    .gliding = solution.outcome.gliding,
                    .breakdown = std::string(solution.outcome.breakdown),
                    .tasks = reports_of(member, solution),
                    .ignored = ignored_fields(world, chain, solve.tuning, on_rig(chain))};
    if (verdict.limited_joint) state.result.limited = owner_of(solve, *verdict.limited_joint, m);
    if (limit_was_overruled(solve.assembly, solve.group, m, world))
      state.result.ignored.push_back({"limits", true});
    const auto turns_hub = [](const InputKey& key) { return key.angles[0] != Turn{}; };
    if (chain.attach && std::ranges::any_of(chain.input, turns_hub))
      state.result.ignored.push_back({"input", true});
    if (closes_loop(chain))
      state.goal.target = solve.frame.chains[solve.index[chain.target.as<scene::Loop>()->chain]]
                              .solved.joints[chain.target.as<scene::Loop>()->joint];
  }
}

/// A step of the whole body as one member sees it.
ik::Step step_of(const GroupSolve& solve, std::size_t m, const ik::Step& step,
                 const std::vector<Vec3>& before) {
  const std::vector<int>& joints = solve.assembly.members[m].joints;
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
                .jacobian = step.jacobian,
                .singular_values = step.singular_values,
                .damping = step.damping};
  if (m == 0 || !step.jacobian.empty()) seen.delta = step.delta;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    seen.joints.push_back(step.joints[joints[j]]);
    if (step.axes.empty() || j + 1 == joints.size()) continue;
    const Vec3& axis = seen.axes.emplace_back(step.axes[joints[j]]);
    const bool slides = std::holds_alternative<ik::Slide>(solve.assembly.joints[joints[j]].type);
    seen.columns.push_back(slides ? axis : glm::cross(axis, before.back() - before[j]));
  }
  return seen;
}

std::size_t steps_wanted(const GroupSolve& solve, std::size_t m, const Tracing& tracing) {
  constexpr std::size_t most_points = 2'000'000;
  return tracing.steps_of == solve.chain(m).name ? most_points / solve.assembly.joints.size() : tracing.steps;
}

void share_trace(const GroupSolve& solve, const Tracing& tracing, ik::Trace trace) {
  if (solve.group.size() == 1) {
    solve.state(0).trace = std::move(trace);
    return;
  }
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    ChainFrame& state = solve.state(m);
    state.trace = {.errors = trace.errors, .max_steps = steps_wanted(solve, m, tracing)};
    for (std::size_t i = 0; i < std::min(trace.steps.size(), state.trace.max_steps); ++i)
      state.trace.steps.push_back(
          step_of(solve, m, trace.steps[i], i == 0 ? state.start.joints : state.trace.steps.back().joints));
  }
}

/// Writes the shown pose into the rig, and moves each chain that begins inside the body along with it.
void pose_rig(const GroupSolve& solve, const ik::Cut& cut, Poses shown) {
  const std::vector<ik::PlacedJoint> placed = place(solve.assembly, shown);
  for (std::size_t m = 0; m < solve.group.size(); ++m) {
    const int parent = cut.joints[solve.assembly.members[m].joints[0]].parent;
    if (parent >= 0) solve.state(m).limb.turn = placed[parent].frame;
  }
  for (std::size_t j = 0; j < cut.joints.size(); ++j) {
    if (std::holds_alternative<ik::Fixed>(solve.assembly.joints[j].type))
      shown[j].rotation = cut.input[j].rotation;
  }
  ik::write_pose(cut, shown, solve.frame.locals);
}

}  // namespace

void solve_group(const Group& group, const ChainIndex& index, const ik::Skeleton& skeleton,
                 const Tracing& tracing, base::Stop stop, Frame& frame) {
  const Chain& lead = frame.world->chains[group[0]];
  const std::optional<ik::Cut> cut =
      on_rig(lead) ? std::optional(cut_rig(group, skeleton, frame)) : std::nullopt;
  GroupSolve solve{group, index, frame,
                   cut ? assemble_rig(group, *cut, skeleton, frame) : assemble_plain(group, index, frame)};
  solve.tuning = tuning_for(solve);
  use_tuning(solve.assembly, solve.tuning);
  solve.assembly.settings.free_root &= !solve.state(0).pulls_body;
  set_tasks(solve);
  const bool in_engine = scene::in_engine(solve.tuning) && group.size() == 1;
  if (in_engine) {
    set_armature(lead, cut ? &*cut : nullptr, skeleton, frame, solve.state(0));
    solve.assembly.armature = solve.state(0).limb.armature;
  }

  Poses pose;
  ik::History* history = set_start(solve, pose);
  std::optional<Poses> engine_blend;
  ik::Trace trace{.max_steps = 0};
  for (std::size_t m = 0; m < group.size(); ++m)
    trace.max_steps = std::max(trace.max_steps, steps_wanted(solve, m, tracing));
  Solution solution;
  try {
    share_out(solve, in_engine && history ? solved_with(solve, pose, history, 0, 1, stop) : pose,
              &ChainFrame::start);
    if (const double weight = solve.state(0).weight; in_engine && weight < 1)
      engine_blend = solved_with(solve, pose, history, solve.tuning.iterations, weight, stop);
    play::solve(solve.assembly, pose, solution, stop, history, tracing.errors ? &trace : nullptr);
  } catch (const base::Error& error) {
    base::fail("chain \"{}\" at {:g} s: {}", lead.name, frame.time, error.what());
  }
  solve.tuning.solver = solve.assembly.settings.solver;
  share_out(solve, pose, &ChainFrame::solved);
  // Where a hinge is not square to its bone, Godot measures points of its own that no pose has.
  if (const ChainFrame& own = solve.state(0); in_engine && !own.goal.looks && trace.errors.size() > 1)
    trace.errors[0] = glm::distance(own.start.joints.back(), own.goal.target);
  share_trace(solve, tracing, std::move(trace));
  report(solve, solution);

  pose = engine_blend ? *engine_blend : blended(solve, pose);
  for (std::size_t m = 0; m < group.size(); ++m) {
    if (makes(solve.chain(m), Mistake::world_as_local))
      write_world_as_local(solve.assembly.members[m].joints, pose);
  }
  share_out(solve, pose, &ChainFrame::shown);
  if (cut) pose_rig(solve, *cut, std::move(pose));
  for (std::size_t m = 0; cut && m < group.size(); ++m) {
    // A tip that another chain turns is that chain's bone.
    const int tip = cut->joint_of(solve.state(m).limb.nodes.back());
    if (std::ranges::count(cut->joints, tip, &ik::Joint::parent) == 0) {
      finish_tip(skeleton, group[m], frame);
    } else if (solve.chain(m).rotation) {
      solve.state(m).result.ignored.push_back({"rotation", true});
    }
  }
  if (solution.script) show_script(std::move(*solution.script), solve.state(0));
  spread_nan(lead, frame.chains[group[0]]);
}

}  // namespace play
