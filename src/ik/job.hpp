#pragma once

#include <glm/gtc/quaternion.hpp>
#include <span>
#include <vector>

#include "ik/trace.hpp"
#include "ik/tree.hpp"

// One solve in progress. Solvers see every body as a tree, of which a chain is the kind with one leaf, and
// every position relative to the root, so that a distant body loses no digits.

namespace ik::detail {

inline constexpr int none = -1;

/// What is fixed about a joint.
struct Link {
  int parent = none;
  int child = none;    ///< The first child.
  int sibling = none;  ///< The parent's next child.
  Vec3 offset{0};      ///< From the parent, at rest.
  Vec3 bone{0};        ///< To the first child, at rest.
  double length = 0;   ///< Of `bone`.
  double span = 0;     ///< The longest path down to a leaf.
  Limit limit;
  Quat input = no_turn;
  double ease = 1;  ///< How readily a Jacobian step turns this joint rather than another.
};

/// A wish that the arm `from` a joint should point along `to`.
struct Pull {
  Vec3 from{0};
  Vec3 to{0};
};

/// One axis that a joint can turn about. Angles are radians from the present pose.
struct Freedom {
  int joint = 0;
  Vec3 axis{0};  ///< Unit length, in the body's space.
  double low = 0;
  double high = 0;
  double ease = 1;
  double wish = 0;  ///< The turn to make as far as the effectors do not care.
  double turn = 0;  ///< The turn that was chosen.
  bool frozen = false;
};

/// The body's motion to first order, and the room to solve for a step.
struct Jacobian {
  std::vector<Freedom> freedoms;
  std::vector<Vec3> columns;  ///< For each freedom, each effector's velocity per radian.
  std::vector<Vec3> misses;   ///< The motion that is asked of each effector.
  std::vector<double> matrix;
  std::vector<double> vector;
};

struct Job {
  std::vector<Link> links;
  std::vector<Effector> effectors;
  std::vector<char> carried;  ///< For each joint, whether each effector is below it.
  Vec3 origin{0};             ///< Where the root is.
  double size = 0;            ///< The longest path from the root to a leaf.
  bool limited = false;       ///< Some joint has a limit.
  std::optional<Vec3> hand;   ///< A last bone that an orientation took out of the solve.
  Settings settings;
  Trace* trace = nullptr;

  std::vector<Quat> rotations;  ///< One a joint.
  std::vector<Quat> frames;     ///< The product of the rotations from the root down to each joint.
  std::vector<Vec3> joints;
  double error = 0;  ///< The worst effector's distance from its target.
  double cost = 0;   ///< The sum of those distances squared.
  int iterations = 0;
  bool stuck = false;  ///< The last iteration got nowhere.
  bool restarted = false;

  // Scratch. Each saved pose has one user at a time, from the innermost loop to the outermost.
  Jacobian jacobian;
  std::vector<Quat> before_step, before_trial, before_restarts, before_solve;
  std::vector<Pull> pulls;
  std::vector<Vec3> tips, bones, bends;
};

/// This thread's job, emptied and with room for a body of this size. Fill in each link's parent, offset,
/// limit and input, the rotations and the effectors; then call `begin`.
Job& new_job(std::size_t joints, std::size_t effectors, const Settings& settings, Trace* trace);

/// Connects the links, makes the start pose legal and places it.
void begin(Job& job);

inline int tip_of(const Job& job) { return static_cast<int>(job.links.size()) - 1; }
inline bool is_hub(const Job& job, int joint) {
  const int child = job.links[joint].child;
  return child != none && job.links[child].sibling != none;
}
inline bool carries(const Job& job, int joint, std::size_t effector) {
  return job.carried[joint * job.effectors.size() + effector] != 0;
}
inline bool moves_effector(const Job& job, int joint) {
  for (std::size_t e = 0; e < job.effectors.size(); ++e) {
    if (carries(job, joint, e)) return true;
  }
  return false;
}
inline Quat parent_frame(const Job& job, int joint) {
  return joint == 0 ? no_turn : job.frames[job.links[joint].parent];
}
inline bool reached(const Job& job) { return job.error <= job.settings.tolerance; }
inline bool has_iterations(const Job& job) { return job.iterations < job.settings.iterations; }
inline bool unfinished(const Job& job) { return !reached(job) && has_iterations(job); }

/// Whether the body, its hinges and its targets all keep to the root's XY plane.
bool is_flat(const Job& job);

/// The distances from joint `first` that joint `last` below it can have, limits aside.
Reach reach_between(const Job& job, int first, int last);

/// Brings the error and the cost up to date with the joints.
void measure(Job& job);

/// Forward kinematics, then `measure`.
void place(Job& job);

/// Goes back to saved rotations.
void restore(Job& job, const std::vector<Quat>& rotations);

/// Goes back part of the way, within the limits, keeping `weight` of the move from the saved rotations.
void blend_from(Job& job, const std::vector<Quat>& rotations, double weight);

/// Turns a joint by `turn`, given in the body's space, as far as its limit allows. Moves no joint.
void turn_joint(Job& job, int joint, const Quat& turn);

/// The turn, as a vector in the body's space, that best meets the pulls: about `hinge` if there is one.
Vec3 best_turn(const Job& job, std::span<const Pull> pulls, const std::optional<Vec3>& hinge);

/// A hinge's axis in the body's space.
std::optional<Vec3> hinge_axis(const Job& job, int joint);

/// Turns a joint so that `from` points along `to`, as nearly as its limit allows. Moves no joint.
void aim_joint(Job& job, int joint, const Vec3& from, const Vec3& to);

/// Derives the rotations from the joints, each the shortest turn from the input's, so that roll never
/// builds up. A bone keeps its frame where the roll matters: at a hub, or to the next joint's limit.
void take_roll_from_input(Job& job);

void shift_root(Job& job, const Vec3& by);

inline bool recording(const Job& job) { return job.trace && job.trace->steps.size() < job.trace->max_steps; }

/// Appends the joints as they are to the trace, as a step of the iteration under way or of none.
void record(Job& job, Pass pass, int joint);
void record_aside(Job& job, Pass pass, int joint);

/// Appends the error as it is to the trace.
void record_error(Job& job);

void end_iteration(Job& job);

}  // namespace ik::detail
