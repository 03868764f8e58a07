#pragma once

#include <span>
#include <vector>

#include "ik/math.hpp"

// The Jacobian as the solvers have it, for looking at. These functions allocate.

namespace ik {

struct JointPose;
struct Problem;

/// Row by row.
using MatrixRows = std::vector<std::vector<double>>;

/// What one column of J moves.
struct DegreeOfFreedom {
  int joint = 0;
  Vec3 axis{0};  ///< In the world.
  bool slides = false;
};

/// J has a column for each degree of freedom, root first, and a row for each coordinate of each goal, along
/// the axes of the body. MatrixRows are multiplied by their goal's weight, and angular ones by a fifth of the
/// body's length.
struct Linearization {
  std::vector<DegreeOfFreedom> columns;
  MatrixRows rows;    ///< Empty past 48 rows, where J is never formed.
  bool flat = false;  ///< The body keeps to its XY plane, so it turns only about Z and J has no rows for Z.
};

/// The J that a step from `pose` would use, less the empty columns of mimic joints. Empty if `solve` would
/// refuse these arguments.
Linearization linearize(const Problem& problem, std::span<const JointPose> pose);

/// Of M = U S Vᵀ: one of each for each row or each column of M, whichever are fewer, largest first.
struct SingularValues {
  std::vector<double> values;
  MatrixRows directions;  ///< The columns of U.
};

SingularValues singular_values_of(const MatrixRows& rows);

}  // namespace ik
