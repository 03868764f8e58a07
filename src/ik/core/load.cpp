#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/core/overloaded.hpp"
#include "ik/core/state.hpp"
#include "ik/engines/engines.hpp"
#include "ik/solvers/two_bones.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

/// A stretch this near to none changes a bone by so little that steps on points still converge.
constexpr double slight_stretch = 1e-3;

template <class... Buffers>
void reserve_all(std::size_t size, Buffers&... buffers) {
  (buffers.reserve(size), ...);
}

/// The type that a joint has in this solve.
const JointType* type_in_solve(const State& state, int j) {
  static constexpr JointType fixed = Fixed{};
  static constexpr JointType free = Free{};
  const Joint& joint = state.body.joints[j];
  if (is_engine(state.solver->variant))
    return j < last_joint(state) && !state.solver->takes(feature_of(joint.type)) ? &free : &joint.type;
  // A free root already goes wherever its slide could take it.
  const bool off_rail = j == state.free_joint && std::holds_alternative<Slide>(joint.type);
  return off_rail || joint.stiffness >= 1 ? &fixed : &joint.type;
}

struct Shape {
  bool chain = true;
  bool stiff = false;
};

Shape load_links(State& state, const Problem& problem, std::span<const JointPose> start) {
  const std::span<const Joint> joints = problem.body.joints;
  const std::size_t count = joints.size();
  state.links.resize(count);
  state.pose.resize(count);
  state.frames.resize(count);
  state.positions.resize(count);
  state.lengths.resize(count - 1);
  const bool engine = is_engine(state.solver->variant);
  const bool yields = state.solver->takes(Feature::stiffness);
  for (int j = 0; j <= last_joint(state); ++j) {
    const JointType* type = type_in_solve(state, j);
    const JointPose& input = problem.input[j];
    static constexpr Link blank{};
    Link& link = state.links[j] = blank;
    link.parent = joints[j].parent;
    link.type = type;
    link.context.input = input;
    link.context.input.rotation = unit(input.rotation);
    link.mobility = joints::mobility_of(*type);
    if (yields && joints[j].stiffness > 0 && joints[j].stiffness < 1)
      link.compliance = 1 - joints[j].stiffness;
  }
  Shape shape;
  state.limited = state.geared = false;
  for (int j = last_joint(state); j >= 0; --j) {
    Link& link = state.links[j];
    const auto* slide = std::get_if<Slide>(link.type);
    const bool free = std::holds_alternative<Free>(*link.type);
    state.limited = state.limited || slide || (!free && link.child != none);
    state.geared = state.geared || joints[j].mimic.joint != none;
    shape.stiff = shape.stiff || link.compliance < 1;
    if (squared(joints[j].bone) > 0) link.context.bone = joints[j].bone;
    // An engine applies its limits in its own time.
    JointPose& pose = state.pose[j];
    pose.rotation = unit(start[j].rotation);
    pose.shift = problem.input[j].shift;
    pose.angle.reset();
    if (!engine && (!free || j == state.free_joint))
      set_joint(state, j, {pose.rotation, start[j].shift, start[j].angle});
    if (j == 0) break;

    Link& parent = state.links[link.parent];
    shape.chain = shape.chain && link.parent == j - 1;
    link.sibling = parent.child;
    parent.child = j;
    parent.context.bone = joints[j].offset;
    state.lengths[j - 1] = glm::length(joints[j].offset + link.context.input.shift);
    const double travel = slide ? joints::most_travel(*slide) : 0;
    parent.span = std::max(parent.span, link.span + state.lengths[j - 1] + travel);
  }
  state.size = state.links[0].span > 0 ? state.links[0].span : 1;
  return shape;
}

/// Whether a task only asks a free leaf to turn.
bool turns_free_tip(const State& state, std::span<const Task> tasks, const TaskKind& kind) {
  const auto* orientation = std::get_if<Orientation>(&kind);
  if (!orientation) return false;
  const Link& link = state.links[orientation->joint];
  const auto looks_from_it = [&](const Task& task) {
    const auto* aim = std::get_if<Aim>(&task.kind);
    return aim && aim->joint == orientation->joint;
  };
  return link.child == none && std::holds_alternative<Free>(*link.type) &&
         std::ranges::none_of(tasks, looks_from_it);
}

bool differs_from_input(const State& state) {
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    const JointPose& input = link.context.input;
    if (state.pose[j].rotation != input.rotation &&
        rotation_between(state.pose[j], project(*link.type, link.context, input)) > invisible)
      return true;
  }
  return false;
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
                 [&](Tether& tether) { move(tether.sphere.center); },
                 [](Loop&) {},
                 [](Stay&) {},
             },
             local);
  return local;
}

/// Returns how many goals have some weight.
int load_tasks(State& state, double other_goals = 1) {
  const std::span<const Task> tasks = state.given_tasks;
  state.tasks.clear();
  state.tip_tasks.clear();
  state.asked = Feature::none;
  int goals = 0;
  for (const Task& given : tasks) {
    const Feature kind = feature_of(given.kind);
    const double tolerance = given.tolerance.value_or(
        kind == Feature::orientation ? state.settings.angle_tolerance : state.settings.tolerance);
    const double floor = rounding * (kind == Feature::orientation ? 1 : state.links[0].span);
    const bool for_tip = given.weight > 0 && turns_free_tip(state, tasks, given.kind);
    if (for_tip) state.tip_tasks.push_back(static_cast<int>(state.tasks.size()));
    const double weight =
        given.weight * (kind == Feature::orientation || kind == Feature::aim ? other_goals : 1);
    const Task& task = state.tasks.emplace_back(
        Task{task_in_body_space(state.body, given.kind),
             state.solver->takes(kind) && !for_tip ? std::max(weight, 0.0) : 0, std::max(tolerance, floor)});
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
         (any_length || effector.joint == 2 ||
          (!engine && (bones == 2 || middle_joint(state, effector.joint) != none)));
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
              state.axes_before, state.axes_after, state.saved.step, state.saved.trial, state.saved.best,
              state.saved.start, state.sweep.positions, state.sweep.first_carried, state.linear.first_dof,
              state.path.joints, state.path.pose, state.path.points, state.path.bones, state.path.bends,
              state.path.sides, state.engine.bones, state.engine.default_armature.binds,
              state.engine.default_armature.bases);
  reserve_all(tasks, state.tasks, state.effectors, state.tip_tasks, state.sweep.carried, state.saved.misses);
  reserve_all(joints + tasks, state.sweep.pulls);
  reserve_all(dofs, state.linear.dofs, state.linear.delta, state.linear.gradient, state.linear.column_scales,
              state.linear.scaled_delta, state.linear.frozen_delta);
  reserve_all(goal_rows, state.linear.residuals, state.linear.held_residuals);
  reserve_all(preference_rows, state.linear.preference_residuals);
  reserve_all(std::max(goal_rows, preference_rows), state.linear.predicted_change);
  state.linear.jacobian.reserve(joints, dofs, goal_rows, true);
  state.linear.preference_jacobian.reserve(joints, dofs, preference_rows, false);
  state.joint_room = joints;
  state.task_room = tasks;
}

void weigh_other_goals(State& state, double factor) {
  for (Link& link : state.links) {
    link.goals = 0;
    link.effector = link.orientation = none;
    link.moves_effector = link.roll_matters = link.holds = false;
  }
  load_tasks(state, factor);
  load_effectors(state);
  place(state);
}

Misuse load(State& state, const Problem& problem, std::span<const JointPose> start, const Extras& extras,
            Trace* trace) {
  if (const Misuse misuse = check_problem(state, problem, start.size(), extras); misuse != Misuse::none)
    return misuse;
  state.body = problem.body;
  state.given_tasks = problem.tasks;
  state.settings = problem.settings;
  state.solver = &solver_info(problem.settings.solver, problem.settings.variant);
  const bool frees_root = problem.settings.free_root && state.solver->takes(Feature::free_root);
  state.free_joint = frees_root ? problem.settings.free_joint : none;
  static_cast<Progress&>(state) = {.trace = trace,
                                   .history = extras.history,
                                   .stop = extras.stop,
                                   .follows_history = extras.history && !is_engine(state.solver->variant)};
  if (!state.solver->takes(Feature::warm_start)) {
    start = problem.input;
  } else if (has_past(state) && std::ranges::equal(start, state.history->pose)) {
    state.continues = true;
    start = state.history->destination;
  }

  const Shape shape = load_links(state, problem, start);
  const int goals = load_tasks(state);
  load_effectors(state);
  if (!has_fitting_shape(state, shape.chain, goals)) return Misuse::wrong_shape;
  state.plain = shape.chain && !shape.stiff && !state.limited && goals == 1 && state.effectors.size() == 1 &&
                state.effectors[0].joint == last_joint(state) && state.links[0].span > 0 &&
                is_nearly_rigid(state.body);
  state.warm = state.continues || differs_from_input(state);
  state.held_joint.reset();
  place(state);
  if (is_engine(state.solver->variant)) {
    state.engine.armature = problem.armature;
    if (!state.engine.armature) make_default_armature(state);
    state.engine.start_error = 0;
  }
  return is_finite(state) ? Misuse::none : Misuse::not_finite;
}

}  // namespace ik::detail
