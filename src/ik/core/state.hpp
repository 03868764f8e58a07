#pragma once

#include <glm/gtc/quaternion.hpp>

#include "ik/chain.hpp"
#include "ik/core/jacobian.hpp"
#include "ik/engines/bone.hpp"
#include "ik/problem.hpp"
#include "ik/trace.hpp"

// One solve in progress: what a Workspace holds. Everything is in the body's space, and relative to where the
// root is at rest, so that a distant body loses no digits.

namespace ik::detail {

using Poses = std::vector<JointPose>;

/// A joint that a sweep brings to a point. Where the last bone has an orientation it is the wrist, one bone
/// short of the target.
struct EndEffector {
  int joint = 0;
  Vec3 target{0};
  int task = 0;
  int next = none;  ///< Another at the same joint.
};

/// Asks that the arm `from` a joint point along `to`.
struct Pull {
  Vec3 from{0};
  Vec3 to{0};
};

/// An end effector as a CCD sweep carries it along.
struct Carried {
  Vec3 position{0};
  int next = none;
};

struct State {
  std::size_t joint_room = 0;
  std::size_t task_room = 0;

  // The problem.
  Body body;
  Settings settings;
  const SolverInfo* solver = nullptr;
  Trace* trace = nullptr;
  History* history = nullptr;
  const std::atomic<bool>* stop = nullptr;
  std::vector<Link> links;
  std::vector<Task> tasks;  ///< Each has its tolerance. One that the solver ignores has no weight.
  std::vector<EndEffector> effectors;
  Feature asked = Feature::none;  ///< The kinds of task that have some weight.
  double size = 0;                ///< The longest path from the root to a leaf; 1 if that is 0.
  bool limited = false;           ///< Some joint is not free.
  bool plain = false;             ///< A chain of free joints, whose one goal is the position of its tip.

  // The pose.
  Poses pose;
  std::vector<Quat> frames;  ///< The product of the rotations from the root down to each joint.
  std::vector<Vec3> positions;
  std::vector<double> lengths;       ///< Of a plain chain's bones.
  std::vector<Mat3> axes_before;     ///< With stretches: those that each joint turns in.
  std::vector<Mat3> axes_after;      ///< The same, once it has turned.
  bool only_positions_hold = false;  ///< A step on points has left the rotations and frames behind.
  double cost = 0;                   ///< The sum of the goals' weighted misses, squared.
  double error = 0;                  ///< The worst goal's miss, as a length.
  bool arrived = false;              ///< Every goal is met.

  // The course of the solve.
  Outcome outcome;
  bool iteration_is_open = false;  ///< A guard has begun an iteration, whose main step is still to come.
  bool stalled = false;            ///< More iterations would change nothing.
  bool root_has_dofs = false;      ///< Jacobian steps may move a free root.
  bool may_pop = false;            ///< A guard has done something that a glide should smooth.
  double cost_ceiling = 0;         ///< The most that a sweep may leave.
  double start_error = 0;
  double target_step = 0;   ///< How far the goals have moved since the last frame.
  double allowed_move = 0;  ///< The furthest that a joint can move in this solve without a pop.

  // Saved poses, from the innermost loop to the outermost.
  Poses before_step, before_trial, before_restarts, start;
  std::vector<Vec3> saved_positions, start_positions;

  // Jacobian steps. The vectors have an entry for each degree of freedom, but for the residuals.
  std::vector<Dof> dofs;
  std::vector<int> first_dof;
  Jacobian jacobian;
  Jacobian preference_jacobian;
  Vector residuals, held_residuals, preference_residuals, predicted_change;
  Vector delta, gradient, column_scales, scaled_delta, frozen_delta;

  // Sweeps.
  std::vector<Pull> pulls;
  std::vector<Carried> carried;
  std::vector<int> first_carried;

  // Work on one limb. All have an entry for each joint of `path`.
  std::vector<int> path;
  Poses path_pose;
  std::vector<Vec3> path_points, path_bones, path_bends;
  Vector path_sides;

  // Engines.
  const Armature* armature = nullptr;
  Armature default_armature;
  Mat4 root_parent{1};  ///< In the world.
  GodotRoot godot_root;
  std::vector<EngineBone> bones;
  std::optional<int> held_joint;  ///< One that its limit held back at the end.

  Vector misses_before_probe;  ///< One a task.
};

// check.cpp

/// Whether the problem's sizes and indices fit each other and the workspace. `poses` is the size of the start
/// pose.
Misuse check_problem(const State& state, const Problem& problem, std::size_t poses, const Extras& extras);

// load.cpp

void reserve(State& state, std::size_t joints, std::size_t tasks);

/// Checks the problem, takes it in, makes the start pose legal and places it.
Misuse load(State& state, const Problem& problem, std::span<const JointPose> start, const Extras& extras,
            Trace* trace);

inline Vec3 in_body_space(const Body& body, const Vec3& point) {
  const Vec3 from_origin = point - body.origin;
  return (body.rotation == no_turn ? from_origin : glm::conjugate(body.rotation) * from_origin) -
         body.joints[0].offset;
}

inline Vec3 in_world(const Body& body, const Vec3& point) {
  return body.origin + body.rotation * (body.joints[0].offset + point);
}

inline int last_joint(const State& state) { return static_cast<int>(state.links.size()) - 1; }
inline bool is_guarded(const State& state) { return state.solver->variant == Variant::iklab; }
inline bool is_asked(const State& state, Feature kind) { return (state.asked | kind) == state.asked; }
inline bool stretches(const State& state) { return !state.body.stretches.empty(); }
inline bool is_hub(const State& state, int joint) {
  const int child = state.links[joint].child;
  return child != none && state.links[child].sibling != none;
}
inline Quat parent_frame(const State& state, int joint) {
  return joint == 0 ? no_turn : state.frames[state.links[joint].parent];
}
inline bool is_at_limit(const State& state, int joint) {
  return at_limit(*state.links[joint].type, state.links[joint].context, state.pose[joint]);
}

/// The task that an end effector serves. Its joint is the tip, even where the end effector is the wrist.
inline const Position& goal_of(const State& state, const EndEffector& effector) {
  return std::get<Position>(state.tasks[effector.task].kind);
}
inline double tolerance_of(const State& state, const EndEffector& effector) {
  return *state.tasks[effector.task].tolerance;
}

/// The first task of a kind that has some weight, or null.
template <class Kind>
const Kind* first_asked(const State& state) {
  for (const Task& task : state.tasks) {
    if (task.weight > 0 && std::holds_alternative<Kind>(task.kind)) return &std::get<Kind>(task.kind);
  }
  return nullptr;
}

// place.cpp: from the pose to positions, and back.

/// Forward kinematics, then `measure`.
void place(State& state);

/// Brings the cost, the error and `arrived` up to date with the positions and frames.
void measure(State& state);

void restore(State& state, const Poses& saved);

/// Goes back part of the way, within the limits, keeping `weight` of the move from `saved`.
void blend_from(State& state, const Poses& saved, double weight);

/// Call after moving the positions of a plain chain by themselves.
void end_move_on_points(State& state);

/// Brings the rotations up to date, if such a move has left them behind.
void catch_up_rotations(State& state);

/// Makes each rotation the shortest turn from the input's, so that roll never builds up. A bone keeps its
/// roll where that matters: at a hub, to a goal, or to the next joint's limit.
void take_roll_from_input(State& state);

/// Whether the body, its hinges and its tasks all keep to the XY plane.
bool is_flat(const State& state);

// reach.cpp

/// The distances from `center` that a joint can have, limits aside.
struct Shell {
  Vec3 center{0};
  Reach reach;
};
Shell shell_of(const State& state, int joint);

/// Whether every end effector's target is within its shell, give or take its tolerance.
bool within_reach(const State& state);

// moves.cpp: changes to one joint or one limb. They leave the rest of the body to be placed.

/// Gives a joint the legal pose that is nearest to `pose`.
void set_joint(State& state, int joint, const JointPose& pose);

/// Turns a joint by `turn`, given in the body's space, as far as its type allows.
void turn_joint(State& state, int joint, const Quat& turn);

/// Moves a sliding joint by `move`, given in the body's space, as far as it can. Returns the move made.
Vec3 slide_joint(State& state, int joint, const Vec3& move);

/// The turn of a joint, as a vector in the body's space, that best meets the pulls.
Vec3 best_turn(const State& state, int joint, std::span<const Pull> pulls);

/// Turns a joint so that `from` points along `to`, as nearly as its type allows.
void aim_joint(State& state, int joint, const Vec3& from, const Vec3& to);

/// Gives each joint the orientation that is asked of it, as far as its type allows; then places and records.
void orient_joints(State& state, Guard guard);

/// The topmost joint, at or below `highest`, that moves `joint` and no other branch.
int start_of_limb(const State& state, int joint, int highest = 0);

/// Makes `state.path` the joints from `first` down to `last`.
void choose_path(State& state, int first, int last);
void save_path(State& state);
void restore_path(State& state);

/// Forward kinematics along the path alone.
void place_path(State& state);

// record.cpp: counting and tracing. Every move belongs to the iteration under way.

inline bool has_iterations(const State& state) {
  if (state.stop && state.stop->load(std::memory_order_relaxed)) return false;
  return state.iteration_is_open || state.outcome.iterations < state.settings.iterations;
}
inline bool unfinished(const State& state) { return !state.arrived && has_iterations(state); }
inline bool recording(const State& state) {
  return state.trace && state.trace->steps.size() < state.trace->max_steps;
}

/// Counts an iteration that began with this error.
inline void count_iteration(State& state, double error) {
  if (state.trace) state.trace->errors.push_back(error);
  ++state.outcome.iterations;
}

/// Call before an iteration's main step.
inline void begin_iteration(State& state) {
  if (!state.iteration_is_open) count_iteration(state, state.error);
  state.iteration_is_open = false;
}

/// Call before a guard's move that prepares the first iteration.
void open_iteration(State& state);

/// Appends the positions as they are to the trace.
void record(State& state, Pass pass, int joint, Guard guard = Guard::none);
void record(State& state, Step step);

/// The same for a sweep that has changed the pose and not yet placed it. The sweep sees no difference.
void record_unplaced(State& state, Pass pass, int joint);

/// Gives the last step the positions as they are, after forward kinematics has made them exact.
void amend_record(State& state);

}  // namespace ik::detail
