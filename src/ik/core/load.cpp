#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/core/overloaded.hpp"
#include "ik/core/state.hpp"
#include "ik/engines/engines.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

/// A stretch this near to none changes a bone by so little that steps on points still converge.
constexpr double slight_stretch = 1e-3;

template <class... Buffers>
void reserve_all(std::size_t size, Buffers&... buffers) {
  (buffers.reserve(size), ...);
}

/// Returns whether the body is a chain.
bool load_links(State& state, const Problem& problem, std::span<const JointPose> start) {
  const std::span<const Joint> joints = problem.body.joints;
  const std::size_t count = joints.size();
  state.links.resize(count);
  state.pose.resize(count);
  state.frames.resize(count);
  state.positions.resize(count);
  state.lengths.resize(count - 1);
  const bool engine = is_engine(state.solver->variant);
  for (std::size_t j = 0; j < count; ++j) {
    // A free root already goes wherever its slide could take it.
    static constexpr JointType unturning = Fixed{};
    const bool off_rail = j == 0 && state.settings.free_root && std::holds_alternative<Slide>(joints[j].type);
    state.links[j] = {.parent = joints[j].parent,
                      .type = off_rail ? &unturning : &joints[j].type,
                      .context = {.input = {unit(problem.input[j].rotation), problem.input[j].shift}},
                      .mobility = joints::mobility_of(joints[j].type)};
    if (engine && j + 1 < count && !state.solver->takes(feature_of(joints[j].type))) {
      static constexpr JointType unlimited = Free{};
      state.links[j].type = &unlimited;
      state.links[j].mobility = joints::mobility_of(unlimited);
    }
  }
  bool chain = true;
  state.limited = false;
  for (int j = last_joint(state); j >= 0; --j) {
    Link& link = state.links[j];
    const auto* slide = std::get_if<Slide>(link.type);
    const bool free = std::holds_alternative<Free>(*link.type);
    state.limited = state.limited || slide || (!free && link.child != none);
    if (squared(joints[j].bone) > 0) link.context.bone = joints[j].bone;
    const JointPose pose{unit(start[j].rotation), start[j].shift};
    if (engine || (free && j > 0)) {  // An engine applies its limits in its own time.
      state.pose[j] = {pose.rotation, link.context.input.shift};
    } else {
      set_joint(state, j, pose);
    }
    if (j == 0) break;

    Link& parent = state.links[link.parent];
    chain = chain && link.parent == j - 1;
    link.sibling = parent.child;
    parent.child = j;
    parent.context.bone = joints[j].offset;
    state.lengths[j - 1] = glm::length(joints[j].offset + link.context.input.shift);
    const double travel = slide ? joints::most_travel(*slide) : 0;
    parent.span = std::max(parent.span, link.span + state.lengths[j - 1] + travel);
  }
  state.size = state.links[0].span > 0 ? state.links[0].span : 1;
  return chain;
}

TaskKind task_in_body_space(const Body& body, const TaskKind& kind) {
  const Quat back = glm::conjugate(body.rotation);
  const auto move = [&](Vec3& point) { point = in_body_space(body, point); };
  TaskKind local = kind;
  std::visit(Overloaded{
                 [&](Position& position) { move(position.target); },
                 [&](Orientation& orientation) { orientation.target = back * unit(orientation.target); },
                 [&](Aim& aim) {
                   move(aim.target);
                   aim.forward = direction_or(aim.forward, {1, 0, 0});
                   if (aim.up) aim.up = direction_or(*aim.up, {0, 1, 0});
                 },
                 [&](Pole& pole) {
                   if (pole.point) move(*pole.point);
                 },
                 [&](Avoid& avoid) { move(avoid.sphere.center); },
                 [](Loop&) {},
                 [](Stay&) {},
             },
             local);
  return local;
}

/// Returns how many goals have some weight.
int load_tasks(State& state, std::span<const Task> tasks) {
  state.tasks.clear();
  state.asked = Feature::none;
  int goals = 0;
  for (const Task& given : tasks) {
    const Feature kind = feature_of(given.kind);
    const double tolerance = given.tolerance.value_or(
        kind == Feature::orientation ? state.settings.angle_tolerance : state.settings.tolerance);
    const double floor = rounding * (kind == Feature::orientation ? 1 : state.links[0].span);
    const Task& task = state.tasks.emplace_back(
        Task{task_in_body_space(state.body, given.kind),
             state.solver->takes(kind) ? std::max(given.weight, 0.0) : 0, std::max(tolerance, floor)});
    if (task.weight == 0) continue;
    state.asked = state.asked | kind;
    goals += is_goal(task.kind) ? 1 : 0;
    if (const auto* orientation = std::get_if<Orientation>(&task.kind)) {
      state.links[orientation->joint].orientation = static_cast<int>(state.tasks.size()) - 1;
      state.links[orientation->joint].roll_matters = true;
    } else if (const auto* aim = std::get_if<Aim>(&task.kind)) {
      state.links[aim->joint].roll_matters = true;
      ++state.links[aim->joint].goals;
    }
  }
  return goals;
}

/// The orientation that is asked of the last bone of a limb, if `tip` ends one.
const Orientation* last_bone_orientation(const State& state, int tip) {
  const Link& link = state.links[tip];
  if (tip == 0 || link.child != none || std::holds_alternative<Slide>(*link.type) ||
      is_hub(state, link.parent))
    return nullptr;
  // A tip that cannot turn has the frame of its bone.
  const bool rigid = link.mobility.kind == Turning::none && link.context.input.rotation == no_turn;
  const int task =
      rigid && link.orientation != none ? link.orientation : state.links[link.parent].orientation;
  return task == none ? nullptr : &std::get<Orientation>(state.tasks[task].kind);
}

void load_effectors(State& state) {
  state.effectors.clear();
  for (int t = 0; t < std::ssize(state.tasks); ++t) {
    const auto* position = std::get_if<Position>(&state.tasks[t].kind);
    if (!position || state.tasks[t].weight == 0) continue;
    EndEffector effector{position->joint, position->target, t};
    Link& tip = state.links[position->joint];
    ++tip.goals;
    if (const Orientation* orientation = last_bone_orientation(state, position->joint)) {
      effector.joint = tip.parent;
      effector.target -=
          orientation->target * (state.body.joints[position->joint].offset + tip.context.input.shift);
      if (orientation->joint == position->joint)
        state.links[tip.parent].orientation = std::exchange(tip.orientation, none);
    }
    effector.next =
        std::exchange(state.links[effector.joint].effector, static_cast<int>(state.effectors.size()));
    state.effectors.push_back(effector);
  }
  for (int j = last_joint(state); j > 0; --j) {
    const Link& link = state.links[j];
    Link& parent = state.links[link.parent];
    parent.goals += link.goals;
    parent.moves_effector = parent.moves_effector || link.moves_effector || link.effector != none;
  }
}

bool is_nearly_rigid(const Body& body) {
  return std::ranges::all_of(body.stretches, [](const Mat3& stretch) {
    const Mat3 change = stretch - Mat3(1);
    return squared(change[0]) + squared(change[1]) + squared(change[2]) < slight_stretch * slight_stretch;
  });
}

/// For the solvers that do not take just any body.
bool has_fitting_shape(const State& state, bool chain, int goals) {
  if (state.solver->takes(Feature::branches)) return true;
  const bool engine = is_engine(state.solver->variant);
  if (engine && (!chain || last_joint(state) == 0)) return false;
  if (state.solver->takes(Feature::aim)) return goals <= 1;
  if (!chain || state.effectors.size() > 1) return false;
  const int bones = last_joint(state);
  const bool any_length = state.solver->takes(Feature::iterations);
  if (state.effectors.empty()) return any_length || bones == 2 || bones == 3;
  const EndEffector& effector = state.effectors[0];
  return goal_of(state, effector).joint == bones &&
         (any_length || effector.joint == 2 || (bones == 2 && !engine));
}

bool is_finite(const State& state) {
  double sum = state.cost + state.size + squared(state.body.origin) + glm::dot(state.body.rotation, no_turn);
  for (const Link& link : state.links) sum += link.context.input.rotation.w;
  for (const Vec3& position : state.positions) sum += position.x + position.y + position.z;
  for (const Task& task : state.tasks) {
    if (const auto* pole = std::get_if<Pole>(&task.kind)) sum += squared(pole->point.value_or(Vec3(0)));
  }
  return std::isfinite(sum);
}

}  // namespace

void reserve(State& state, std::size_t joints, std::size_t tasks) {
  if (joints <= state.joint_room && tasks <= state.task_room) return;
  joints = std::max(joints, state.joint_room);
  tasks = std::max(tasks, state.task_room);
  const std::size_t dofs = 3 * joints + 3;  // With a free root's.
  const std::size_t goal_rows = rows_a_goal * tasks;
  const std::size_t preference_rows = preference_rows_a_joint * (joints + 1);
  reserve_all(joints + 1, state.links, state.pose, state.frames, state.positions, state.lengths,
              state.axes_before, state.axes_after, state.before_step, state.before_trial,
              state.before_restarts, state.start, state.saved_positions, state.start_positions,
              state.first_dof, state.first_carried, state.path, state.path_pose, state.path_points,
              state.path_bones, state.path_bends, state.path_sides, state.bones, state.default_armature.binds,
              state.default_armature.bases);
  reserve_all(tasks, state.tasks, state.effectors, state.carried, state.misses_before_probe);
  reserve_all(joints + tasks, state.pulls);
  reserve_all(dofs, state.dofs, state.delta, state.gradient, state.column_scales, state.scaled_delta,
              state.frozen_delta);
  reserve_all(goal_rows, state.residuals, state.held_residuals);
  reserve_all(preference_rows, state.preference_residuals);
  reserve_all(std::max(goal_rows, preference_rows), state.predicted_change);
  state.jacobian.reserve(joints, dofs, goal_rows, true);
  state.preference_jacobian.reserve(joints, dofs, preference_rows, false);
  state.joint_room = joints;
  state.task_room = tasks;
}

Misuse load(State& state, const Problem& problem, std::span<const JointPose> start, const Extras& extras,
            Trace* trace) {
  if (const Misuse misuse = check_problem(state, problem, start.size(), extras); misuse != Misuse::none)
    return misuse;
  state.body = problem.body;
  state.settings = problem.settings;
  state.solver = &solver_info(problem.settings.solver, problem.settings.variant);
  state.settings.free_root = problem.settings.free_root && state.solver->takes(Feature::free_root);
  state.trace = trace;
  state.history = extras.history;
  state.stop = extras.stop;
  state.outcome = {};
  state.only_positions_hold = state.iteration_is_open = state.stalled = state.root_has_dofs = state.may_pop =
      false;

  const bool chain =
      load_links(state, problem, state.solver->takes(Feature::warm_start) ? start : problem.input);
  const int goals = load_tasks(state, problem.tasks);
  load_effectors(state);
  if (!has_fitting_shape(state, chain, goals)) return Misuse::wrong_shape;
  state.plain = chain && !state.limited && goals == 1 && state.effectors.size() == 1 &&
                state.effectors[0].joint == last_joint(state) && state.links[0].span > 0 &&
                is_nearly_rigid(state.body);
  place(state);
  if (is_engine(state.solver->variant)) {
    state.armature = problem.armature;
    if (!state.armature) make_default_armature(state);
    state.held_joint.reset();
    state.start_error = 0;
  }
  return is_finite(state) ? Misuse::none : Misuse::not_finite;
}

}  // namespace ik::detail
