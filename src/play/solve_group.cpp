#include "play/solve_group.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/error.hpp"
#include "ik/core/per_thread.hpp"
#include "play/compile.hpp"
#include "play/engine_limb.hpp"
#include "play/goals.hpp"
#include "play/group_body.hpp"
#include "play/group_report.hpp"
#include "play/joint_move.hpp"
#include "play/mistakes.hpp"
#include "play/posing.hpp"
#include "play/scripted.hpp"
#include "play/solutions.hpp"
#include "rig/robot.hpp"
#include "scene/engines.hpp"
#include "scene/robots.hpp"
#include "scene/target.hpp"

namespace play {
namespace {

using Poses = std::vector<ik::JointPose>;

/// A thread's room for one group's solve.
struct Scratch {
  Poses start;
  Poses last_shown;
  Solution solution;
};

/// A group on its way through one frame.
struct GroupSolve {
  GroupFrame& group;
  Frame& frame;
  Assembly& assembly = group.assembly;

  std::size_t size() const { return group.chains.size(); }
  const Chain& chain(std::size_t member) const { return frame.world->chains[group.chains[member]]; }
  ChainFrame& state(std::size_t member) const { return frame.chains[group.chains[member]]; }
  bool in_engine() const { return size() == 1 && scene::in_engine(group.tuning); }
};

/// The parts of a goal that wait for the limb.
void finish_goal(const Chain& chain, const Limb& limb, Goal& goal) {
  if (chain.pole && chain.pole_rides) goal.pole = ik::transform_point(limb.to_world, *chain.pole);
  const auto& orientation = chain.orientation;
  if (!orientation || goal.orientation) return;
  goal.oriented_joint = orientation->joint.value_or(static_cast<int>(limb.types.size()) - 1);
  goal.orientation_weight = orientation->weight;
  goal.orientation =
      orientation->rpy
          ? from_rpy(*orientation->rpy) * glm::conjugate(axes_of(chain, goal.oriented_joint))
          : ik::turn_about(glm::normalize(orientation->direction), ik::radians(orientation->roll)) *
                ik::turn_between(rest_bone(limb, goal.oriented_joint), orientation->direction);
}

void set_tasks(const GroupSolve& solve) {
  Assembly& assembly = solve.assembly;
  clear_tasks(assembly);
  for (std::size_t m = 0; m < solve.size(); ++m) {
    const Chain& chain = solve.chain(m);
    ChainFrame& state = solve.state(m);
    finish_goal(chain, state.limb, state.goal);
    std::optional<int> loop;
    if (closes_loop(chain)) {
      const auto& [other, joint] = *chain.target.as<scene::Loop>();
      loop = assembly.members[solve.frame.chains[solve.frame.compiled->index[other]].member].joints[joint];
    }
    const bool has_stand_in_pole = bend_by_world_up(chain, state);
    add_tasks(assembly, m, state.goal, loop);
    if (has_stand_in_pole) state.goal.pole.reset();
    if (m == 0 || !on_rig(chain)) continue;
    for (const auto& [task, field] : assembly.members[m].tasks)
      assembly.tasks[task].tolerance = std::holds_alternative<ik::Orientation>(assembly.tasks[task].kind)
                                           ? ik::radians(chain.tuning.angle_tolerance)
                                           : chain.tuning.tolerance;
  }
  if (takes(solve.group.tuning, ik::Feature::avoid))
    solve.state(0).goal.obstacles = solve.frame.world->obstacles;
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

/// Where the solver begins. Returns the history that goes with it, if the solver may have one.
ik::History* set_start(const GroupSolve& solve, Poses& pose) {
  const Assembly& assembly = solve.assembly;
  const Tuning& tuning = solve.group.tuning;
  ik::History& history = solve.group.history;
  if (history.pose.size() != assembly.input.size() || history.targets.size() != assembly.tasks.size())
    history = {assembly.input.size(), assembly.tasks.size()};
  if (!tuning.warm_start || !takes(tuning, ik::Feature::warm_start)) {
    pose = assembly.input;
    // A lesson's mistake is there to be seen, jumps and all.
    return ik::is_engine(tuning.variant) || (is_mistaken(solve.chain(0)) && !tuning.max_speed) ? nullptr
                                                                                               : &history;
  }

  pose = solve.group.solved.empty() ? assembly.input : solve.group.solved;
  for (std::size_t m = solve.size(); m-- > 0;) {
    const auto& start = solve.chain(m).start;
    const ChainFrame& state = solve.state(m);
    if (start && starts_at(solve.frame, start->time)) {
      put_pose(assembly.members[m], pose_of(*start, state.limb, tuning.free_root), pose);
      for (const int joint : assembly.members[m].joints) pose[joint].angle.reset();
      history.forget();
    } else if (!state.solved.rotations.empty()) {
      put_pose(assembly.members[m], takes(tuning, ik::Feature::keeps_blend) ? state.shown : state.solved,
               pose);
    }
  }
  return &history;
}

/// Gives every member its part of a pose of the body.
void share_out(const GroupSolve& solve, const Poses& pose, Pose ChainFrame::*into) {
  const std::span<const ik::PlacedJoint> placed = place(solve.assembly, pose);
  for (std::size_t m = 0; m < solve.size(); ++m)
    take_pose(solve.assembly.members[m], pose, placed, solve.state(m).*into);
}

/// Each joint is blended by the largest weight of the chains that turn it.
void blend(const GroupSolve& solve) {
  const Assembly& assembly = solve.assembly;
  const Poses& solved = solve.group.solved;
  Poses& shown = solve.group.shown = solved;
  if (std::ranges::all_of(solve.group.chains,
                          [&](std::size_t i) { return solve.frame.chains[i].weight >= 1; }))
    return;
  std::vector<double> weights(solved.size(), -1);
  for (std::size_t m = 0; m < solve.size(); ++m) {
    const Member& member = assembly.members[m];
    const ChainFrame& state = solve.state(m);
    const auto blend_one = [&](int joint, const Vec3& own_bone) {
      if (state.weight <= weights[joint]) return;
      weights[joint] = state.weight;
      const ik::Joint& shared = assembly.joints[joint];
      const ik::JointPose& input = assembly.input[joint];
      shown[joint] =
          ik::blend_joint(shared.type, {ik::squared(shared.bone) > 0 ? shared.bone : own_bone, input}, input,
                          solved[joint], state.weight);
    };
    for (std::size_t j = member.owns_root ? 0 : 1; j + 1 < member.joints.size(); ++j)
      blend_one(member.joints[j], rest_bone(state.limb, j));
    if (member.hand) blend_one(*member.hand, Vec3(0));
  }
}

/// The solve keeps to `max_speed` itself, but a blend of it can be faster.
void limit_blend_speed(const GroupSolve& solve, const Poses& last_shown, bool was_blended) {
  const ik::Settings& settings = solve.assembly.settings;
  GroupFrame& group = solve.group;
  const bool has_ik = solve.state(0).weight > 0;
  const bool held_back = settings.max_speed && takes(group.tuning, ik::Feature::max_speed) &&
                         (was_blended || group.shown != group.solved) && group.history.frames > 1 &&
                         (has_ik || group.is_blending) &&
                         ik::limit_rotation(solve.assembly.body(), solve.assembly.input, last_shown,
                                            *settings.max_speed * settings.frame_time, group.shown);
  group.is_blending = has_ik || held_back;
  for (std::size_t m = 0; held_back && m < solve.size(); ++m) {
    solve.state(m).result.gliding = true;
    solve.state(m).result.guards.add(ik::Guard::max_speed);
  }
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

/// Writes the shown pose into the rig, and moves each chain that begins inside the body along with it.
void pose_rig(const GroupSolve& solve, Poses& scratch) {
  const ik::Cut& cut = *solve.group.cut;
  const Assembly& assembly = solve.assembly;
  Poses& shown = scratch = solve.group.shown;
  const std::span<const ik::PlacedJoint> placed =
      solve.size() > 1 ? place(assembly, shown) : std::span<const ik::PlacedJoint>();
  for (std::size_t m = 0; m < solve.size(); ++m) {
    const Member& member = assembly.members[m];
    const int parent = cut.joints[member.joints[0]].parent;
    if (parent >= 0) solve.state(m).limb.turn = placed[parent].frame;
    if (member.hand && solve.state(m).weight > 0) solve.frame.turned_nodes.insert(cut.nodes[*member.hand]);
  }
  for (std::size_t j = 0; j < cut.joints.size(); ++j) {
    if (std::holds_alternative<ik::Fixed>(assembly.joints[j].type)) shown[j].rotation = cut.input[j].rotation;
  }
  ik::write_pose(cut, shown, solve.frame.locals);
  place_nodes(solve.frame, cut.nodes[0]);
  const rig::Rig& rig = *solve.frame.world->rig->data;
  if (std::ranges::any_of(rig.robot, [](const rig::RobotJoint& joint) { return joint.mimic.joint >= 0; })) {
    for (std::size_t j = 0; j < cut.nodes.size(); ++j) {
      if (ik::has_value(assembly.joints[j].type)) rig::move_geared(rig, cut.nodes[j], solve.frame.locals);
    }
    place_nodes(solve.frame, 0);
  }
  for (const std::size_t chain : solve.group.chains) bring_carried(chain, solve.frame);
}

/// Solves, and then blends. An engine does both in its own way.
void solve_and_blend(const GroupSolve& solve, const Tracing& tracing, base::Stop stop, Scratch& scratch) {
  GroupFrame& group = solve.group;
  ChainFrame& lead = solve.state(0);
  const Poses& start = scratch.start;
  const bool was_blended = group.tuning.max_speed && group.shown != group.solved;
  ik::History* history = set_start(solve, scratch.start);
  if (moves_in_joint_space(solve.chain(0))) {
    move_in_joint_space(group, solve.frame, stop, scratch.start);
    set_tasks(solve);
  }
  const bool in_engine = solve.in_engine();
  const bool engine_blends = in_engine && lead.weight < 1;
  in_engine&& history ? share_out(solve, solved_with(solve, start, history, 0, 1, stop), &ChainFrame::start)
                      : share_out(solve, start, &ChainFrame::start);
  if (engine_blends)
    group.shown = solved_with(solve, start, history, group.tuning.iterations, lead.weight, stop);

  ik::Trace trace =
      tracing.errors ? trace_for(group, tracing, *solve.frame.world) : ik::Trace{.max_steps = 0};
  group.solved = start;
  scratch.solution.script.reset();
  play::solve(solve.assembly, group.solved, scratch.solution, stop, history,
              tracing.errors ? &trace : nullptr);
  share_out(solve, group.solved, &ChainFrame::solved);
  // Where a hinge is not square to its bone, Godot measures points of its own that no pose has.
  if (in_engine && !lead.goal.looks && trace.errors.size() > 1)
    trace.errors[0] = glm::distance(lead.start.joints.back(), lead.goal.target);
  share_trace(group, tracing, std::move(trace), solve.frame);
  report(group, scratch.solution, solve.frame);
  if (tracing.asks_robust) ask_robust(group, start, stop, solve.frame);
  if (engine_blends) return;

  std::swap(scratch.last_shown, group.shown);
  blend(solve);
  limit_blend_speed(solve, scratch.last_shown, was_blended);
}

bool has_nothing_to_show(const GroupSolve& solve, const Tracing& tracing) {
  const Tuning& tuning = solve.group.tuning;
  const World& world = *solve.frame.world;
  const Target& target = world.chains[scene::target_owner(world, solve.group.chains[0])].target;
  const Result& result = solve.state(0).result;
  // A drag leaves its last small step on the frame.
  const auto& start = solve.chain(0).start;
  const bool was_dragged =
      target.held && start && starts_at(solve.frame, start->time) && result.status == ik::Status::reached;
  return tracing.studies && (result.iterations == 0 || was_dragged) && tuning.iterations > 0 &&
         tuning.warm_start && takes(tuning, ik::Feature::iterations | ik::Feature::warm_start) &&
         (!tracing.playing || solve.frame.before_hold || target.held || !has_motion(target));
}

/// Gives each member its `from_input`, and leaves the rest of it as it was.
void study_from_input(const GroupSolve& solve, const Tracing& tracing, base::Stop stop) {
  std::vector<ChainFrame> own;
  own.reserve(solve.size());
  for (std::size_t m = 0; m < solve.size(); ++m) own.push_back(solve.state(m));
  Poses pose = solve.assembly.input;
  share_out(solve, pose, &ChainFrame::start);
  ik::Trace trace = trace_for(solve.group, tracing, *solve.frame.world);
  Solution solution;
  play::solve(solve.assembly, pose, solution, stop, nullptr, &trace);
  share_out(solve, pose, &ChainFrame::solved);
  share_trace(solve.group, tracing, std::move(trace), solve.frame);
  report(solve.group, solution, solve.frame);
  for (std::size_t m = 0; m < solve.size(); ++m) {
    ChainFrame& state = solve.state(m);
    state.shown = state.solved;
    state.weight = std::ceil(state.weight);
    state.is_from_input = true;
    state.result.script = solution.script;
    if (solution.outcome.iterations > 0) own[m].from_input = std::make_shared<ChainFrame>(std::move(state));
    state = std::move(own[m]);
  }
}

}  // namespace

void solve_group(GroupFrame& group, const Tracing& tracing, base::Stop stop, Frame& frame) {
  const GroupSolve solve{group, frame};
  const Chain& lead = solve.chain(0);
  auto& scratch = ik::detail::per_thread<Scratch>();
  read_input(group, frame);
  set_tasks(solve);
  if (solve.in_engine()) {
    set_armature(lead, group.cut ? &*group.cut : nullptr, frame, solve.state(0));
    group.assembly.armature = solve.state(0).limb.armature;
  }
  try {
    solve_and_blend(solve, tracing, stop, scratch);
  } catch (const base::Error& error) {
    base::fail("chain \"{}\" at {:g} s: {}", lead.name, frame.time, error.what());
  }

  for (std::size_t m = 0; m < solve.size(); ++m) {
    if (makes(solve.chain(m), Mistake::world_as_local))
      write_world_as_local(group.assembly.members[m].joints, group.shown);
  }
  if (group.shown == group.solved) {
    for (std::size_t m = 0; m < solve.size(); ++m) solve.state(m).shown = solve.state(m).solved;
  } else {
    share_out(solve, group.shown, &ChainFrame::shown);
  }
  if (group.cut) pose_rig(solve, scratch.start);
  if (scratch.solution.script) show_script(std::move(*scratch.solution.script), solve.state(0));
  spread_nan(lead, solve.state(0));
  for (std::size_t m = 0; m < solve.size(); ++m) solve.state(m).solutions.reset();
  if (tracing.solutions) find_solutions(group, frame);
  if (has_nothing_to_show(solve, tracing)) study_from_input(solve, tracing, stop);
}

}  // namespace play
