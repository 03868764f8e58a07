#pragma once

#include "ik/core/state.hpp"

// Running a solve, the bare sweeps, the textbook variant and iklab's own solvers. Each is in the source file
// of its heading.

namespace ik::detail {

// problem.cpp

/// Loads, runs the solver's row of the table, and judges.
Outcome run_solver(const Problem& problem, std::span<JointPose> pose, State& state, const Extras& extras,
                   Trace* trace);

// on_points.cpp: the classic sweeps, on a plain chain. They make the iteration under way, and then more until
// one leaves `slow` of the cost. Where a sweep would give NaN it moves nothing, and they return false.

bool fabrik_on_points(State& state, double slow);
bool ccd_on_points(State& state, double slow);

/// As printed, CCD takes time in the square of the joints. Past a few dozen, its form on frames is quicker.
bool ccd_suits_points(const State& state);

// fabrik_on_frames.cpp, ccd_on_frames.cpp: the same sweeps for any body.

void fabrik_on_frames(State& state);
void ccd_on_frames(State& state, double max_turn);

// textbook.cpp: the classic steps and the bare loop round them.

void textbook_loop(State& state);
void textbook_fabrik_loop(State& state);
void textbook_two_bone(State& state);
void textbook_fabrik(State& state);
void textbook_ccd(State& state);
void textbook_transpose(State& state);
void textbook_pseudoinverse(State& state);
void textbook_dls(State& state);

// robust.cpp
void robust(State& state);

/// Puts the body in a random legal pose; a flat body in a flat one. A stiff joint stays near
/// `state.saved.best`.
void scatter(State& state, bool flat, std::uint64_t& seed);

// tracking.cpp

/// Whether the body is a robot or a linkage, and its goals have moved since the last frame.
bool is_tracking(const State& state);

/// `robust`'s first move then: a guess from the last frames, or a step away from the limits.
void track(State& state);

/// Its last, once the goals are met. After a jump, or a move beyond `max_speed`, it looks for a nearer
/// solution.
void shorten_move(State& state);

// look_at.cpp
void look_at(State& state);

// diagnose.cpp

/// Measures every task on the pose as it is, and sets `outcome.reached`. `given` are the caller's own tasks.
void judge(State& state, std::span<const Task> given, const Extras& extras);

}  // namespace ik::detail
