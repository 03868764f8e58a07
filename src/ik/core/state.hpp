#pragma once

#include <glm/gtc/quaternion.hpp>
#include <utility>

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

/// The problem, as the solvers need it. It does not change during a solve.
struct LoadedProblem {
  Body body;
  Settings settings;
  const SolverInfo* solver = nullptr;
  std::span<const Task> given_tasks;
  std::vector<Link> links;
  std::vector<Task> tasks;  ///< Each has its tolerance. One that the solver does not pursue has no weight.
  std::vector<EndEffector> effectors;
  std::vector<int> tip_tasks;     ///< The orientations of free leaves, which need no solver.
  Feature asked = Feature::none;  ///< The kinds of task that have some weight.
  double size = 0;                ///< The longest path from the root to a leaf; 1 if that is 0.
  int free_joint = none;          ///< The root that is free to move.
  bool limited = false;           ///< Some joint is not free.
  bool geared = false;            ///< Some joint mimics another.
  bool plain =
      false;  ///< A chain of free joints with no stiffness, whose one goal is the position of its tip.
};

/// The pose, and what follows from it.
struct Configuration {
  Poses pose;
  std::vector<Quat> frames;  ///< The product of the rotations from the root down to each joint.
  std::vector<Vec3> positions;
  std::vector<double> lengths;    ///< Of a plain chain's bones.
  std::vector<Mat3> axes_before;  ///< With stretches: those that each joint turns in.
  std::vector<Mat3> axes_after;   ///< The same, once it has turned.
  double cost = 0;                ///< The sum of the goals' weighted misses, squared.
  double error = 0;               ///< The worst goal's miss, as a length.
  bool arrived = false;           ///< Every goal is met.
  bool rolled_as_input = false;   ///< Each rotation is known to be the shortest turn from the input's.
};

/// The course of the solve.
struct Progress {
  Outcome outcome;
  Trace* trace = nullptr;
  History* history = nullptr;
  const std::atomic<bool>* stop = nullptr;
  double cost_before = 0;          ///< Before the latest main step.
  bool follows_history = false;    ///< There is a history, and it is not an engine's.
  bool continues = false;          ///< The solve starts from the pose that the last one returned.
  bool warm = false;               ///< It starts from that, or from some other pose than the input.
  bool iteration_is_open = false;  ///< A guard has begun an iteration, whose main step is still to come.
  bool stalled = false;            ///< More iterations would change nothing.
  bool unsettled = false;          ///< A preference or a swivel is still under way.
  bool root_moves = false;         ///< The solver's steps may move the free root.
};

/// For Jacobian steps. The vectors have an entry for each degree of freedom, but for the residuals.
struct LinearScratch {
  std::vector<Dof> dofs;
  std::vector<int> first_dof;
  Jacobian jacobian;
  Jacobian preference_jacobian;
  Vector residuals, held_residuals, preference_residuals, predicted_change;
  Vector delta, gradient, column_scales, scaled_delta, frozen_delta;
};

/// For FABRIK and CCD.
struct SweepScratch {
  std::vector<Pull> pulls;
  std::vector<Carried> carried;
  std::vector<int> first_carried;
  std::vector<Vec3> positions;  ///< Before the sweep.
  double cost_ceiling = 0;      ///< The most that a sweep may leave.
};

/// For work on one limb. All have an entry for each of `joints`.
struct PathScratch {
  std::vector<int> joints;
  Poses pose;
  std::vector<Vec3> points, bones, bends;
  Vector sides;
};

struct EngineScratch {
  const Armature* armature = nullptr;
  Armature default_armature;
  Mat4 root_parent{1};  ///< In the world.
  GodotRoot godot_root;
  std::vector<EngineBone> bones;
  double start_error = 0;  ///< Before the last iteration.
};

/// What a move may be taken back to, from the innermost loop to the outermost.
struct Saved {
  Poses step, trial, best, start;
  Vector misses;  ///< One a task.
};

struct State : LoadedProblem, Configuration, Progress {
  std::optional<int> held_joint;  ///< One that the solver itself saw its limit hold back.
  std::size_t joint_room = 0;
  std::size_t task_room = 0;
  LinearScratch linear;
  SweepScratch sweep;
  PathScratch path;
  EngineScratch engine;
  Saved saved;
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

/// Takes the tasks in again, with the weight of each goal but the positions times `factor`, and places the
/// body.
void weigh_other_goals(State& state, double factor);

inline Vec3 in_body_space(const Body& body, const Vec3& point) {
  const Vec3 from_origin = point - body.origin;
  return (body.rotation == no_turn ? from_origin : glm::conjugate(body.rotation) * from_origin) -
         body.joints[0].offset;
}

inline Vec3 in_world(const Body& body, const Vec3& point) {
  return body.origin + body.rotation * (body.joints[0].offset + point);
}

inline int last_joint(const State& state) { return static_cast<int>(state.links.size()) - 1; }
inline bool has_past(const State& state) { return state.follows_history && state.history->frames > 0; }
inline bool is_below(const State& state, int joint, int ancestor) {
  while (joint > ancestor) joint = state.links[joint].parent;
  return joint == ancestor;
}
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

/// Brings a plain chain's error up to date while its positions are moved by themselves.
void measure_points(State& state);

/// Ends such a move: gives the chain the rotations that put its joints where they are.
void end_move_on_points(State& state);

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

/// Gives each free leaf the orientation that is asked of it.
void turn_free_tips(State& state);

/// The topmost joint, at or below `highest`, that moves `joint` and no other branch.
int start_of_limb(const State& state, int joint, int highest = 0);

/// Makes `state.path.joints` the joints from `first` down to `last`.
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

/// Appends this error to the trace, with the worst orientation's.
void record_error(const State& state, double error);

/// Counts an iteration that began with this error.
inline void count_iteration(State& state, double error) {
  if (state.trace) record_error(state, error);
  ++state.outcome.iterations;
}

/// Says that a guard has acted. `record` does so itself.
void note_guard(State& state, Guard guard);

/// While one lives, moves are trials: they are neither traced nor reported.
class Unrecorded {
 public:
  explicit Unrecorded(State& state)
      : state_(state), trace_(std::exchange(state.trace, nullptr)), guards_(state.outcome.guards) {}
  Unrecorded(const Unrecorded&) = delete;
  Unrecorded& operator=(const Unrecorded&) = delete;
  ~Unrecorded() {
    state_.trace = trace_;
    state_.outcome.guards = guards_;
  }

 private:
  State& state_;
  Trace* trace_;
  Guards guards_;
};

/// Call before an iteration's main step.
inline void begin_iteration(State& state) {
  if (!state.iteration_is_open) count_iteration(state, state.error);
  state.iteration_is_open = false;
  state.cost_before = state.cost;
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
