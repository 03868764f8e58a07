#pragma once

#include "ik/core/state.hpp"

// What the `iklab` variant wraps round the classic steps. Each is in the source file of its heading, and
// marks its moves in the trace.

namespace ik::detail {

// guarded.cpp

/// A whole solve: the guards that come before `reach`, which pursues the goals, and those that come after.
void solve_with_guards(State& state, void (*reach)(State&));

template <void (*reach)(State&)>
void guarded(State& state) {
  solve_with_guards(state, reach);
}

// iterate.cpp

// An iteration that leaves more than this share of the cost is:
inline constexpr double crawling = 0.9;
inline constexpr double deadlocked = 0.998;
inline constexpr double standing_still = 1 - invisible;

/// Repeats the solver's step until it arrives, stalls or has no iterations left, and gets it out of
/// deadlocks.
void iterate(State& state);

// sweeps.cpp
void guarded_fabrik(State& state);
void guarded_ccd(State& state);

// jacobian_steps.cpp
void guarded_transpose(State& state);
void guarded_pseudoinverse(State& state);
void guarded_dls(State& state);

/// Adds to `state.linear.delta` the damped least-squares step for what it leaves of `state.linear.residuals`,
/// within the limits.
void add_damped_step(State& state, double lambda);

/// The most radians, or shares of the size, that `state.linear.delta` moves any degree of freedom.
double largest_delta(const State& state);

/// One Levenberg-Marquardt step, kept only if it helps. `mu` scales the damping, and is adapted.
void marquardt_step(State& state, double& mu, Guard guard);
inline constexpr double first_mu = 0.1;

/// A descent ends after `steps` in a row that each leave more than `slow` of the cost.
struct Patience {
  double slow = 0;
  int steps = 0;
  bool unlocks = true;  ///< It first looks whether a limb is in line.
};

inline constexpr Patience quick_patience{0.8, 2, false};  // From a random pose.

/// Takes Levenberg-Marquardt steps, an iteration each. Returns whether it ran out of patience.
bool descend(State& state, const Patience& patience, Guard guard);

// in_line.cpp

/// Lays a plain chain along the line to a target that is at or past an end of its reach, in one iteration.
/// Returns false for any other target, and for one beyond reach unless `straighten_beyond`.
bool lay_in_line(State& state, bool straighten_beyond);

// unlock.cpp

enum class Unlocking { not_locked, in_vain, moved };

/// Bends each limb that is in line to within `slack` radians, if that brings it closer. With `any_limb` it
/// also tries bending each joint of the other limbs by itself.
Unlocking unlock(State& state, double slack, bool any_limb = false);

// two_bone.cpp
void two_bone(State& state);

// swivel.cpp

/// Swivels each pole's limb about the line from its root to its tip, or mirrors one that cannot swivel, as
/// far as limits allow. Returns whether any moved.
bool swivel_to_poles(State& state);

// null_space.cpp

inline constexpr double holding_damping = 3e-4;  // Of the size: J⁺, but for a singular pose.

/// One step toward the tasks of a kind, with the goals held. Returns it if it was made, for the caller to
/// record.
std::optional<Step> null_space_step(State& state, std::span<const Task> tasks, Feature kind, Guard guard);

/// Obstacles come first, then poles, then staying near a pose. Returns whether anything moved.
bool pursue_preferences(State& state);

// priority.cpp

/// Runs `reach` for all the goals. Where they cannot all be met, it ends with the positions met.
void reach_position_first(State& state, void (*reach)(State&));

// free_root.cpp

/// Runs `reach`, with the root moved as little as the goals need.
void reach_with_free_root(State& state, void (*reach)(State&), bool from_input);

/// Moves a free root by the mean miss of the end effectors that it carries.
void follow_with_root(State& state);

// motion.cpp: from one frame to the next. These serve the textbook variant too.

/// Whether the tasks, the input and the body are all as the last solve left them.
bool nothing_has_changed(State& state);

/// How far any goal has moved since the last frame.
double target_step(const State& state);

/// Holds the pose to `max_speed`, and writes the history for the next solve.
void end_frame(State& state, std::span<const JointPose> input);

// free_motion.cpp

/// Radians by which motion that spares the goals may turn a joint in this frame. It needs a past.
double allowed_turn(const State& state);

/// Takes back any sudden swivel or roll since the last frame. Neither moves a goal.
void smooth_free_motion(State& state);

}  // namespace ik::detail
