#pragma once

// The Jacobian of a chain's tip, for showing.

#include "play/frame.hpp"

namespace play {

struct TipJacobian {
  struct Column {
    int joint = 0;
    std::string_view axis;  ///< "x", "y" or "z" where the joint has several columns.
    Vec3 linear{0};         ///< The tip's velocity: metres per radian, or per metre of a slide.
    Vec3 angular{0};
  };
  std::vector<Column> columns;
  bool flat = false;  ///< All is in the XY plane, and there is no row for z.
  /// Of the rows for position, largest first: one for each row or each column, whichever are fewer.
  std::vector<double> singular_values;
  std::array<Vec3, 3> directions{};  ///< In the world, one for each singular value.
};

/// Of the pose shown.
TipJacobian jacobian_of(const ChainFrame& state);

/// Of a pose inside the solve. `axes` are those of a Jacobian step from there, or empty. With none, a hinge's
/// axis is known only in the plane, and otherwise there are no columns.
TipJacobian jacobian_at(const ChainFrame& state, const std::vector<Vec3>& joints, std::span<const Vec3> axes);

/// A motion of the joints, of length 1, that leaves the tip still; empty if there is none.
std::vector<double> null_motion(const TipJacobian& jacobian);

}  // namespace play
