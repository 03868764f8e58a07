#pragma once

// The solver's Jacobian of one chain, arranged for showing.

#include "play/frame.hpp"

namespace play {

struct TipJacobian {
  struct Column {
    int joint = 0;
    std::string_view axis;  ///< A letter, where the joint has several columns.
    Vec3 linear{0};         ///< The tip's velocity in the world: metres per radian, or per metre of a slide.
    Vec3 angular{0};
  };
  std::vector<Column> columns;
  bool flat = false;                    ///< All is in the XY plane, and there is no row for z.
  ik::MatrixRows rows;                  ///< For the tip's position, and then for any orientation.
  std::vector<double> singular_values;  ///< Of all those rows, largest first.
  /// The ellipsoid of the tip's velocities, in the world: its radii, largest first, and their directions.
  std::vector<double> radii;
  std::array<Vec3, 3> directions{};
};

/// Of the pose shown.
TipJacobian jacobian_of(const ChainFrame& state);

/// Of a pose inside the solve. `step` is the Jacobian step that was made from there, if any. Without one, a
/// hinge's axis is known only in the plane, and otherwise there are no columns.
TipJacobian jacobian_at(const ChainFrame& state, const std::vector<Vec3>& joints, const ik::Step* step);

/// Whether a small motion of the tip, in some direction, would need a very large one of the joints.
bool is_near_singularity(const TipJacobian& jacobian);

/// The sign of a square J's determinant, which changes only through a singular pose; otherwise 0.
int configuration_of(const TipJacobian& jacobian);

/// A motion of the joints, of length 1, that leaves the tip still; empty if there is none.
std::vector<double> null_motion(const TipJacobian& jacobian);

}  // namespace play
