#pragma once

#include "ik/problem.hpp"
#include "ik/solve.hpp"

// What the one-call functions for a Chain, a Tree and a Limb share: this thread's room for a Problem.

namespace ik::detail {

inline JointType type_of(const Limit& limit) {
  return std::visit([](const auto& each) { return JointType(each); }, limit);
}

struct Scratch {
  Workspace workspace;
  std::vector<Joint> joints;
  std::vector<JointPose> input, pose;
  std::vector<Task> tasks;
  std::vector<TaskResult> results;
};

/// With room for this many joints, and no tasks.
Scratch& thread_scratch(std::size_t joints);

/// Sets each joint's type, input and start from a chain. The tip is fixed.
void load_chain(Scratch& scratch, const Chain& chain, const Pose& input, const Pose& start);

/// Solves the scratch's tasks on `body`. Throws std::invalid_argument if that is refused.
Outcome solve_scratch(Scratch& scratch, const Body& body, const Settings& settings, Trace* trace);

/// Solves for a goal on a chain that has been loaded as `body`, and gives `pose` its rotations.
Result solve_goal(Scratch& scratch, const Body& body, const Goal& goal, const Settings& settings, Pose& pose,
                  Trace* trace);

/// Gives `pose` the positions of the last solve.
void store_positions(Scratch& scratch, Pose& pose);

void require_fit(const Chain& chain, const Pose& input, const Pose& pose);

inline Result result_of(const Outcome& outcome, const TaskResult& task) {
  return {task.status, outcome.iterations, task.error, task.limited_joint, outcome.restarted};
}

}  // namespace ik::detail
