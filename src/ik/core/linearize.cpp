#include "ik/core/linearize.hpp"

#include <algorithm>
#include <cmath>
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
  state.linear.dofs.push_back({joint, dof, parent_frame(state, joint) * dof.axis});
}

void list_dofs(State& state, bool flat) {
  state.linear.dofs.clear();
  state.linear.first_dof.clear();
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    state.linear.first_dof.push_back(static_cast<int>(state.linear.dofs.size()));
    for (int axis = 0; j == state.free_joint && state.root_moves && axis < (flat ? 2 : 3); ++axis)
      add_dof(state, j, {.axis = Mat3(1)[axis], .slides = true}, flat);
    const joints::LocalDofs dofs = joints::dofs_of(*link.type, link.context, state.pose[j]);
    for (int i = 0; i < dofs.count; ++i) {
      const bool moves_something = dofs.items[i].slides
                                       ? j != state.free_joint
                                       : !link.holds && (link.child != none || link.roll_matters);
      if (moves_something) add_dof(state, j, dofs.items[i], flat);
    }
  }
  state.linear.first_dof.push_back(static_cast<int>(state.linear.dofs.size()));
}

bool follows(const State& state, const Dof& dof) { return state.body.joints[dof.joint].mimic.joint != none; }

void gear_columns(State& state) {
  const std::vector<Dof>& dofs = state.linear.dofs;
  // In a plane a column is about Z, whichever way its hinge points.
  const auto sign = [&](const Dof& dof) {
    return glm::dot(dof.local.axis, state.links[dof.joint].mobility.axis) < 0 ? -1.0 : 1.0;
  };
  for (std::size_t d = 0; d < dofs.size(); ++d) {
    if (!follows(state, dofs[d])) continue;
    const Mimic& mimic = state.body.joints[dofs[d].joint].mimic;
    const auto leader = static_cast<std::size_t>(state.linear.first_dof[mimic.joint]);
    state.linear.jacobian.gear_column(
        d, leader,
        dofs[leader].joint == mimic.joint ? mimic.multiplier * sign(dofs[d]) * sign(dofs[leader]) : 0);
  }
}

}  // namespace

Kinematics kinematics_of(const State& state) {
  return {state.links, state.positions, state.linear.dofs, state.linear.first_dof,
          stretches(state) ? std::span<const Mat3>(state.axes_before) : std::span<const Mat3>()};
}

void linearize(State& state) {
  const bool flat = is_flat(state);
  list_dofs(state, flat);
  state.linear.jacobian.rows.clear();
  for (const Task& task : state.tasks) {
    if (task.weight > 0 && is_goal(task.kind))
      add_rows(state, task.kind,
               {state.linear.jacobian.rows, rows_a_goal * state.tasks.size(), task.weight, flat});
  }
  state.linear.jacobian.build(kinematics_of(state));
  if (state.geared) gear_columns(state);
  state.linear.residuals.clear();
  for (const Row& row : state.linear.jacobian.rows) state.linear.residuals.push_back(row.residual);
}

void apply_delta(State& state, double scale) {
  for (int j = 0; j <= last_joint(state); ++j) {
    if (state.linear.first_dof[j] == state.linear.first_dof[j + 1]) continue;
    Vec3 turn(0);
    Vec3 shift = state.pose[j].shift;
    for (int d = state.linear.first_dof[j]; d < state.linear.first_dof[j + 1]; ++d)
      (state.linear.dofs[d].local.slides ? shift : turn) +=
          state.linear.dofs[d].local.axis * (scale * state.linear.delta[d]);
    set_joint(state, j, {glm::normalize(turn_by(turn) * state.pose[j].rotation), shift});
  }
  place(state);
}

bool is_redundant(const State& state) {
  const Matrix& matrix = state.linear.jacobian.entries();
  if (!state.linear.jacobian.is_dense()) return false;
  std::size_t useful = 0;
  for (std::size_t d = 0; d < matrix.columns; ++d) useful += !is_idle(state, d);
  return useful > matrix.rows;
}

bool is_idle(const State& state, std::size_t dof) {
  const Matrix& matrix = state.linear.jacobian.entries();
  for (std::size_t i = 0; state.linear.jacobian.is_dense() && i < matrix.rows; ++i) {
    if (std::abs(matrix.row(i)[dof]) > negligible * state.size) return false;
  }
  return state.linear.jacobian.is_dense();
}

Linearization linearization_of(const State& state) {
  Linearization linear{.flat = is_flat(state)};
  if (!state.linear.jacobian.is_dense()) return linear;
  for (const Dof& dof : state.linear.dofs)
    linear.columns.push_back({dof.joint, state.body.rotation * dof.axis, dof.local.slides});
  const Matrix& matrix = state.linear.jacobian.entries();
  for (std::size_t i = 0; i < matrix.rows; ++i)
    linear.rows.emplace_back(matrix.row(i).begin(), matrix.row(i).end());
  return linear;
}

Step describe_jacobian(const State& state) {
  if (!recording(state)) return {.pass = Pass::jacobian};
  auto [columns, rows, flat] = linearization_of(state);
  std::vector<double> values = singular_values_of(rows).values;
  return {.pass = Pass::jacobian,
          .dofs = std::move(columns),
          .jacobian = std::move(rows),
          .flat = flat,
          .singular_values = std::move(values)};
}

void describe_axes(const State& state, Step& step) {
  if (!recording(state)) return;
  step.axes.assign(state.links.size(), Vec3(0));
  for (int j = 0; j <= last_joint(state); ++j) {
    const int first = state.linear.first_dof[j];
    const int count = state.linear.first_dof[j + 1] - first;
    Vec3 turn(0);
    for (int d = first; d < first + count; ++d) {
      if (!state.linear.dofs[d].local.slides) turn += state.linear.dofs[d].axis * state.linear.delta[d];
    }
    if (count > 0) step.axes[j] = count == 1 ? state.linear.dofs[first].axis : direction_or(turn, {0, 0, 1});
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
  if (recording(state)) step.delta = state.linear.delta;
  for (double& turn : step.delta) turn *= scale;
  record(state, std::move(step));
}

}  // namespace ik::detail
