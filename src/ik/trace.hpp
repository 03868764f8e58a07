#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ik/math.hpp"

namespace ik {

enum class Pass {
  tip_to_root,  ///< FABRIK places `joint`; the first of these steps puts the tip on the target.
  root_to_tip,  ///< FABRIK places `joint`; the first of these steps puts the root back.
  straighten,   ///< Out of reach: the chain is laid toward the target.
  fold,         ///< Too close: the chain is folded as tightly as it goes.
  unlock,       ///< A chain in line with its target is bent, since the textbook step would never leave it.
  turn,         ///< CCD and look-at turn about `joint`.
  jacobian,     ///< Every joint turns at once.
  bend,         ///< The elbow is set, or the pose's bend scaled, to match the distance.
  aim,          ///< The chain turns about its root to face the target.
  pole,         ///< The chain swivels toward the pole.
  orient,       ///< The last bone takes the goal's orientation.
  shift,        ///< A free root moves.
  restart,      ///< `robust` begins again from another pose.
  retreat,      ///< Part of a move, or all of it, is taken back.
  swing,        ///< Godot's CCD swings `joint` alone about the one before it.
  rebuild,      ///< Godot turns its points into rotations, within the cap, and places the points again.
  assign,       ///< A script gives `joint` a new place.
};

/// What the `iklab` variant did that the textbook would not.
enum class Guard {
  none,
  damping,     ///< The step was damped more, since the error is large.
  freeze,      ///< A joint was held at its limit, and the others solved again.
  cap,         ///< The step was scaled down, since a joint would have turned too far.
  halve,       ///< The move made things worse, and was halved until it did not.
  in_line,     ///< The target is at an end of the reach, where the answer is known.
  unlock,      ///< The solver was deadlocked, so the chain was bent.
  degenerate,  ///< The textbook step would have divided by zero.
  rescue,      ///< The solver was getting nowhere, so Levenberg-Marquardt steps took over.
  correct,     ///< The law of cosines missed, through a limit or an uneven scale, and is being corrected.
  limit,       ///< A limit denied the two-bone pose that was asked for, and another was taken.
  orient,      ///< A joint was given its orientation directly.
  pole,
  avoid,
  stay,
  relax,  ///< A tree's shared joints were eased back toward the input pose.
  free_root,
  glide,  ///< The move would have been a pop, so it is spread over several frames.
};

/// "tip-to-root", "turn" and so on.
std::string_view name(Pass pass);
std::string_view name(Guard guard);

/// One joint move.
struct Step {
  int iteration = 0;  ///< From 1; 0 for the moves of a solver that does not iterate.
  Pass pass = Pass::turn;
  int joint = 0;             ///< The joint that was placed or turned about; 0 where all move at once.
  std::vector<Vec3> joints;  ///< Every joint after the move.
  /// Jacobian steps: the tip's velocity per radian at each joint, before the move.
  std::vector<Vec3> columns;
  Guard guard = Guard::none;

  // The rest is for Jacobian steps. J has a column for each degree of freedom, root first, and a row for each
  // coordinate of each goal. A body that keeps to the XY plane turns only about Z, and has no rows for Z.
  std::vector<Vec3> axes;                     ///< One a joint: what it turned about, or slid along.
  std::vector<std::vector<double>> jacobian;  ///< Row by row. Empty past 48 rows, where it is never formed.
  std::vector<double> singular_values;        ///< Of that J, largest first.
  std::vector<double> delta;                  ///< Radians, or a slide's travel, before limits have their say.
  double damping = 0;                         ///< The lambda that was used, as a length.

  int line = 0;  ///< Of the script that made the move.
};

/// A recording of one solve, which the solver appends to.
struct Trace {
  std::vector<double> errors;  ///< Before the first iteration and after each.
  std::vector<Step> steps;
  std::size_t max_steps = SIZE_MAX;  ///< Later steps are not kept; 0 records errors alone.
};

}  // namespace ik
