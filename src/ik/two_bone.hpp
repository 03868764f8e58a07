#pragma once

#include "ik/math.hpp"

// The law of cosines for a caller who has two bones and no Chain. Positions are relative to the shoulder.
// Beyond reach the limb is straight, and too close it is folded; both still point at the target.

namespace ik {

struct TwoBoneAngles {
  double shoulder = 0;  ///< Radians, anticlockwise from +X.
  double elbow = 0;     ///< Radians, anticlockwise from straight.
};

struct TwoBonePositions {
  Vec3 elbow{0};
  Vec3 tip{0};
};

/// As in a Pose: tip = shoulder * (upper + elbow * lower).
struct TwoBoneRotations {
  Quat shoulder = no_turn;
  Quat elbow = no_turn;
};

/// In the plane, from the bones' lengths. The elbow's angle has the sign of `bend`.
TwoBoneAngles two_bone_angles(double upper, double lower, double x, double y, int bend = 1);

/// In space, from the bones' lengths. The elbow points toward `pole`; a pole on the axis picks some side.
TwoBonePositions two_bone_positions(double upper, double lower, const Vec3& target, const Vec3& pole);

/// From the bones' vectors at rest. The elbow turns only about `hinge`, a unit vector square to both, and
/// the upper bone rolls until the elbow points toward `pole`.
TwoBoneRotations two_bone_rotations(const Vec3& upper, const Vec3& lower, const Vec3& hinge,
                                    const Vec3& target, const Vec3& pole);

/// The distance to solve for so that a limb straightens without a pop: `distance` up to the last `soften`
/// share of `reach`, and from there ever closer to `reach`.
double soft_distance(double distance, double reach, double soften);

}  // namespace ik
