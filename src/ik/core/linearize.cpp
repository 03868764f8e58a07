#include "ik/core/linearize.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

void add_dof(State& state, int joint, joints::LocalDof dof, bool flat) {
  if (flat && !dof.slides) {
    // Only Z is left, and turning about it is anticlockwise.
    if (std::abs(dof.axis.z) < 0.5) return;
    dof = dof.axis.z > 0 ? joints::LocalDof{{0, 0, 1}, dof.low, dof.high}
                         : joints::LocalDof{{0, 0, 1}, -dof.high, -dof.low};
  }
  dof.low = std::min(dof.low, 0.0);
  dof.high = std::max(dof.high, 0.0);
  state.dofs.push_back({joint, dof, parent_frame(state, joint) * dof.axis});
}

void list_dofs(State& state, bool flat) {
  state.dofs.clear();
  state.first_dof.clear();
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    state.first_dof.push_back(static_cast<int>(state.dofs.size()));
    for (int axis = 0; j == 0 && state.root_has_dofs && axis < (flat ? 2 : 3); ++axis)
      add_dof(state, 0, {.axis = Mat3(1)[axis], .slides = true}, flat);
    const joints::LocalDofs dofs = joints::dofs_of(*link.type, link.context, state.pose[j]);
    for (int i = 0; i < dofs.count; ++i) {
      const bool moves_something = dofs.items[i].slides
                                       ? j > 0 || !state.settings.free_root
                                       : !link.holds && (link.child != none || link.roll_matters);
      if (moves_something) add_dof(state, j, dofs.items[i], flat);
    }
  }
  state.first_dof.push_back(static_cast<int>(state.dofs.size()));
}

}  // namespace

Kinematics kinematics_of(const State& state) {
  return {state.links, state.positions, state.dofs, state.first_dof,
          stretches(state) ? std::span<const Mat3>(state.axes_before) : std::span<const Mat3>()};
}

void linearize(State& state) {
  catch_up_rotations(state);
  const bool flat = is_flat(state);
  list_dofs(state, flat);
  state.jacobian.rows.clear();
  for (const Task& task : state.tasks) {
    if (task.weight > 0 && is_goal(task.kind))
      add_rows(state, task.kind, {state.jacobian.rows, rows_a_goal * state.tasks.size(), task.weight, flat});
  }
  state.jacobian.build(kinematics_of(state));
  state.residuals.clear();
  for (const Row& row : state.jacobian.rows) state.residuals.push_back(row.residual);
}

void apply_delta(State& state, double scale) {
  for (int j = 0; j <= last_joint(state); ++j) {
    if (state.first_dof[j] == state.first_dof[j + 1]) continue;
    Vec3 turn(0);
    Vec3 shift = state.pose[j].shift;
    for (int d = state.first_dof[j]; d < state.first_dof[j + 1]; ++d)
      (state.dofs[d].local.slides ? shift : turn) += state.dofs[d].local.axis * (scale * state.delta[d]);
    set_joint(state, j, {glm::normalize(turn_by(turn) * state.pose[j].rotation), shift});
  }
  place(state);
}

Step describe_jacobian(const State& state) {
  Step step{.pass = Pass::jacobian};
  if (!recording(state) || !state.jacobian.is_dense()) return step;
  Matrix matrix = state.jacobian.entries();
  for (std::size_t i = 0; i < matrix.rows; ++i)
    step.jacobian.emplace_back(matrix.row(i).begin(), matrix.row(i).end());
  Vector unused(matrix.rows);
  decompose(matrix, unused);
  for (std::size_t i = 0; i < matrix.rows; ++i)
    step.singular_values.push_back(std::sqrt(dot(matrix.row(i), matrix.row(i))));
  std::ranges::sort(step.singular_values, std::greater());
  step.singular_values.resize(std::min(matrix.rows, matrix.columns));
  return step;
}

void describe_axes(const State& state, Step& step) {
  if (!recording(state)) return;
  step.axes.assign(state.links.size(), Vec3(0));
  for (int j = 0; j <= last_joint(state); ++j) {
    const int first = state.first_dof[j];
    const int count = state.first_dof[j + 1] - first;
    Vec3 turn(0);
    for (int d = first; d < first + count; ++d) {
      if (!state.dofs[d].local.slides) turn += state.dofs[d].axis * state.delta[d];
    }
    if (count > 0) step.axes[j] = count == 1 ? state.dofs[first].axis : direction_or(turn, {0, 0, 1});
  }
  step.columns.assign(state.links.size() - 1, Vec3(0));
  for (const EndEffector& effector : state.effectors) {
    const bool pinned = state.links[effector.joint].holds;
    const int end = pinned ? effector.joint : goal_of(state, effector).joint;
    for (int j = state.links[end].parent; j != none; j = state.links[j].parent) {
      const bool slides = std::holds_alternative<Slide>(*state.links[j].type);
      step.columns[j] +=
          slides ? step.axes[j] : glm::cross(step.axes[j], state.positions[end] - state.positions[j]);
    }
  }
}

void record_delta(State& state, Step step, double scale) {
  if (!recording(state)) return;
  step.delta = state.delta;
  for (double& turn : step.delta) turn *= scale;
  record(state, std::move(step));
}

}  // namespace ik::detail
