#pragma once

#include "ik/job.hpp"

// A step of a Jacobian solver is `linearize`, a choice of each freedom's turn, and `make_turns`.

namespace ik::detail {

/// Fills the job's Jacobian at the present pose, asking each effector to move to its target.
void linearize(Job& job);

/// The dot product of a freedom's column and the misses: its entry of J^T e.
double pull_on(const Jacobian& jacobian, std::size_t freedom);

/// turns = wishes + J^T (J J^T + damping2 I)^-1 (misses - J wishes). A freedom that would pass its limit is
/// frozen there, and the others are solved again.
void choose_damped_turns(Jacobian& jacobian, double damping2);

double largest_turn(const Jacobian& jacobian);

/// Makes the chosen turns, times `scale`, and places the body.
void make_turns(Job& job, double scale);

/// Appends a Jacobian step to the trace.
void record_turns(Job& job);

}  // namespace ik::detail
