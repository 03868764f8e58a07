#pragma once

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
  bend,         ///< The elbow is set or the pose's bend scaled to match the distance; or a move is cut short.
  aim,          ///< The chain turns about its root to face the target.
  pole,         ///< The chain swivels toward the pole.
  orient,       ///< The last bone takes the goal's orientation.
  shift,        ///< A free root moves.
  restart,      ///< `robust` begins again from another pose.
};

/// "tip-to-root", "turn" and so on.
std::string_view name(Pass pass);

/// One joint move.
struct Step {
  int iteration = 0;  ///< From 1; 0 for moves that are no part of an iteration.
  Pass pass = Pass::turn;
  int joint = 0;             ///< The joint that was placed or turned about; 0 where all move at once.
  std::vector<Vec3> joints;  ///< Every joint after the move.
  /// Jacobian steps: the tip's velocity per radian at each joint, before the move.
  std::vector<Vec3> columns;
};

/// A recording of one solve, which the solver appends to.
struct Trace {
  std::vector<double> errors;  ///< Before the first iteration and after each.
  std::vector<Step> steps;
  std::size_t max_steps = SIZE_MAX;  ///< Later steps are not kept; 0 records errors alone.
};

}  // namespace ik
