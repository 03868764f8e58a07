#include <algorithm>
#include <cmath>
#include <utility>

#include "ik/classic/dls.hpp"
#include "ik/classic/fabrik.hpp"
#include "ik/classic/pseudoinverse.hpp"
#include "ik/classic/transpose.hpp"
#include "ik/classic/two_bone.hpp"
#include "ik/core/linearize.hpp"
#include "ik/solvers/solvers.hpp"
#include "ik/solvers/two_bones.hpp"

// The textbook variant: the steps of classic/ on a State, with nothing added but the joints' own limits and
// stiffness.

namespace ik::detail {
namespace {

template <class Method>
void textbook_jacobian_step(State& state, double scale, std::string_view breakdown, const Method& method) {
  linearize(state);
  Step step = describe_jacobian(state);
  step.damping = state.solver->takes(Feature::damping) ? state.settings.damping * state.size : 0;
  const std::vector<Dof>& dofs = state.linear.dofs;
  const auto give = [&](std::size_t d) { return std::sqrt(state.links[dofs[d].joint].compliance); };
  for (std::size_t d = 0; d < dofs.size(); ++d) state.linear.jacobian.scale_column(d, give(d));
  method(step.damping);
  for (std::size_t d = 0; d < dofs.size(); ++d) state.linear.delta[d] *= give(d);
  if (!std::isfinite(dot(state.linear.delta, state.linear.delta) * scale * scale)) {
    state.outcome.breakdown = breakdown;
    return;
  }
  describe_axes(state, step);
  apply_delta(state, scale);
  record_delta(state, std::move(step), scale);
}

/// Turns a joint of a chain so that `end`, below it, lies toward `point`.
void point_at(State& state, int joint, int end, const Vec3& point) {
  aim_joint(state, joint, state.positions[end] - state.positions[joint], point - state.positions[joint]);
  place(state);
}

}  // namespace

void textbook_loop(State& state) {
  while (unfinished(state) && state.outcome.breakdown.empty()) {
    begin_iteration(state);
    state.solver->step(state);
  }
}

void textbook_fabrik_loop(State& state) {
  const bool out_of_reach =
      state.plain && glm::distance(state.positions[0], state.effectors[0].target) > state.size;
  if (!out_of_reach || !unfinished(state)) return textbook_loop(state);
  begin_iteration(state);
  classic::straighten(state.positions, state.lengths, state.effectors[0].target);
  record(state, Pass::straighten, 0);
  end_move_on_points(state);
}

void textbook_fabrik(State& state) {
  if (!state.plain) return fabrik_on_frames(state);
  if (!fabrik_on_points(state, joints::endless))
    state.outcome.breakdown = "a joint landed on its neighbour, so FABRIK would divide by zero";
}

void textbook_ccd(State& state) {
  if (!ccd_suits_points(state)) return ccd_on_frames(state, pi);
  if (!ccd_on_points(state, joints::endless))
    state.outcome.breakdown = "a joint, the tip and the target are in line, so CCD has no axis to turn about";
}

void textbook_transpose(State& state) {
  textbook_jacobian_step(state, 1, "no joint can move the tip toward the target, so the step size is 0 / 0",
                         [&](double) {
                           classic::transpose(state.linear.jacobian, state.linear.residuals,
                                              state.settings.step_size, state.linear.delta);
                         });
}

void textbook_pseudoinverse(State& state) {
  textbook_jacobian_step(
      state, state.settings.step_size.value_or(1), "the step is too large for a number", [&](double) {
        classic::pseudoinverse(state.linear.jacobian, state.linear.residuals, state.linear.delta);
      });
}

void textbook_dls(State& state) {
  textbook_jacobian_step(
      state, state.settings.step_size.value_or(1),
      "the pose is singular and undamped, so the matrix has no inverse", [&](double lambda) {
        classic::dls(state.linear.jacobian, state.linear.residuals, lambda, state.linear.delta);
      });
}

void textbook_two_bone(State& state) {
  if (state.effectors.empty()) return;
  const Vec3 root = state.positions[0];
  const Vec3 target = state.effectors[0].target;
  const int end = state.effectors[0].joint;
  const std::optional<TwoBones> bones = end > 1 ? std::optional(two_bones_of(state)) : std::nullopt;
  const Vec3 elbow =
      !bones ? target
             : root + classic::two_bone(glm::length(bones->upper), glm::length(bones->lower), target - root,
                                        glm::normalize(plan_two_bones(state, *bones, 0).side));
  if (!std::isfinite(squared(elbow))) {
    state.outcome.breakdown = "no triangle fits, so acos gives NaN";
    return;
  }
  for (int j = 0; j <= last_joint(state); ++j) set_joint(state, j, state.links[j].context.input);
  if (bones) set_joint(state, 0, {bones->shoulder, state.pose[0].shift});
  place(state);
  point_at(state, 0, bones ? bones->middle : 1, elbow);
  record(state, Pass::turn, 0);
  if (bones) {
    point_at(state, bones->middle, end, target);
    record(state, Pass::turn, bones->middle);
  }
  orient_joints(state, Guard::none);
}

}  // namespace ik::detail
