#pragma once

#include "ik/core/state.hpp"

// What every Jacobian step does before and after it chooses `state.linear.delta`.

namespace ik::detail {

Kinematics kinematics_of(const State& state);

/// Lists the degrees of freedom, and fills `state.linear.jacobian` and `state.linear.residuals` from the
/// goals.
void linearize(State& state);

/// Moves every degree of freedom by `scale` times its delta, as far as its joint allows, and places the body.
void apply_delta(State& state, double scale);

// These two are about the J that was last made.

/// Whether that degree of freedom moves no goal, as a tool's roll moves no position.
bool is_idle(const State& state, std::size_t dof);

/// Whether more of the others move the goals than J has rows.
bool is_redundant(const State& state);

Linearization linearization_of(const State& state);

/// A Jacobian step for the trace, with J as it is now. Empty unless a trace is being recorded.
Step describe_jacobian(const State& state);

/// Adds what each joint is about to turn about. Call before the move.
void describe_axes(const State& state, Step& step);

/// Appends the step to the trace, once it has been made at this scale.
void record_delta(State& state, Step step, double scale);

}  // namespace ik::detail
