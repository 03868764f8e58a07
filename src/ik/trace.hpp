#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ik/jacobian.hpp"
#include "ik/math.hpp"
#include "ik/result.hpp"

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
  predict,      ///< `robust` repeats the last frame's change, as a first guess.
  assign,       ///< A script gives `joint` a new place.
};

/// "tip-to-root", "turn" and so on.
std::string_view name(Pass pass);

/// One joint move.
struct Step {
  int iteration = 0;  ///< From 1; 0 for the moves of a solver that does not iterate.
  Pass pass = Pass::turn;
  int joint = 0;             ///< The joint that was placed or turned about; 0 where all move at once.
  std::vector<Vec3> joints;  ///< Every joint after the move.
  /// Jacobian steps: the tip's velocity per radian at each joint, before the move.
  std::vector<Vec3> columns;
  Guard guard = Guard::none;
  bool at_hub = false;      ///< FABRIK placed a joint where branches meet or, going outward, the next one.
  std::vector<Vec3> asked;  ///< On the way in to such a joint: where each branch would have it.

  // The rest is for Jacobian steps. The first three are a Linearization's.
  std::vector<DegreeOfFreedom> dofs;
  MatrixRows jacobian;
  bool flat = false;
  std::vector<Vec3> axes;               ///< One a joint: what it turned about, or slid along.
  std::vector<double> singular_values;  ///< Of that J, largest first.
  std::vector<double> delta;            ///< Radians, or a slide's travel, before limits have their say.
  double damping = 0;                   ///< The lambda that was used, as a length.

  int line = 0;  ///< Of the script that made the move.
};

/// A recording of one solve, which the solver appends to.
struct Trace {
  std::vector<double> errors;  ///< Before the first iteration and after each.
  std::vector<Step> steps;
  std::size_t max_steps = SIZE_MAX;  ///< Later steps are not kept; 0 records errors and guards alone.
  std::vector<Guards> guards;        ///< One for each error: those that acted on the way to it.
  std::vector<double> angle_errors;  ///< With an orientation, one for each error: its miss in radians.
};

}  // namespace ik
