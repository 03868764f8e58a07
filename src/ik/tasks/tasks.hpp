#pragma once

#include "ik/core/state.hpp"

// All that solvers know about a kind of task. Each kind's file defines these four functions, and std::visit
// calls them, so a kind that lacks one does not compile.

namespace ik::detail {

/// How far a task is from being met.
struct Miss {
  double distance = 0;
  double angle = 0;  ///< Radians.
  double cost = 0;   ///< The sum of its rows' residuals, squared, at weight 1.
  bool met = true;
};

constexpr std::size_t rows_a_goal = 3;
constexpr std::size_t preference_rows_a_joint = 4;

/// Where a task puts its rows.
struct Rows {
  std::vector<Row>& rows;
  std::size_t most = 0;  ///< From the problem's size, so that a larger workspace gives the same pose.
  double weight = 1;
  bool flat = false;

  /// Leaves a row out past `most`, which only a crowd of obstacles can bring about.
  void add(Row row) const {
    row.linear *= weight;
    row.angular *= weight;
    row.residual *= weight;
    if (rows.size() < most) rows.push_back(row);
  }

  /// Rows for the X, Y and Z of a point's move.
  void add_move(Row row, const Vec3& move) const {
    for (int axis = 0; axis < (flat ? 2 : 3); ++axis) {
      row.linear = Mat3(1)[axis];
      row.residual = move[axis];
      add(row);
    }
  }

  /// Rows for the X, Y and Z of a turn vector. `lever` makes radians a length.
  void add_turn(Row row, const Vec3& turn, double lever) const {
    for (int axis = flat ? 2 : 0; axis < 3; ++axis) {
      row.angular = Mat3(1)[axis] * lever;
      row.residual = turn[axis] * lever;
      add(row);
    }
  }
};

namespace tasks {

// `target` is what the task follows, by which its motion from frame to frame is judged.
#define IK_DECLARE_TASK(Kind)                                      \
  Miss miss(State& state, const Kind& task, double tolerance);     \
  void add_rows(State& state, const Kind& task, const Rows& rows); \
  bool is_flat(const Kind& task);                                  \
  History::Target target(const Kind& task)

IK_DECLARE_TASK(Position);
IK_DECLARE_TASK(Orientation);
IK_DECLARE_TASK(Aim);
IK_DECLARE_TASK(Loop);
IK_DECLARE_TASK(Tether);
IK_DECLARE_TASK(Pole);
IK_DECLARE_TASK(Stay);
IK_DECLARE_TASK(Avoid);
#undef IK_DECLARE_TASK

}  // namespace tasks

inline bool is_goal(const TaskKind& kind) {
  return !std::holds_alternative<Pole>(kind) && !std::holds_alternative<Stay>(kind) &&
         !std::holds_alternative<Avoid>(kind);
}

inline Miss miss_of(State& state, const Task& task) {
  return std::visit([&](const auto& each) { return tasks::miss(state, each, *task.tolerance); }, task.kind);
}

inline void add_rows(State& state, const TaskKind& kind, const Rows& rows) {
  std::visit([&](const auto& each) { tasks::add_rows(state, each, rows); }, kind);
}

inline bool is_flat(const TaskKind& kind) {
  return std::visit([](const auto& each) { return tasks::is_flat(each); }, kind);
}

inline History::Target target_of(const TaskKind& kind) {
  return std::visit([](const auto& each) { return tasks::target(each); }, kind);
}

/// The sum of the costs of the pursued tasks of one kind.
inline double cost_of(State& state, Feature kind) {
  double sum = 0;
  for (const Task& task : state.tasks) {
    if (task.weight > 0 && feature_of(task.kind) == kind) sum += miss_of(state, task).cost;
  }
  return sum;
}

inline const Quat& orientation_asked(const State& state, int joint) {
  return std::get<Orientation>(state.tasks[state.links[joint].orientation].kind).target;
}

/// The turn about the line of sight, in radians, that would make an aim with `up` upright.
double roll_to_upright(const State& state, const Aim& aim);

}  // namespace ik::detail
