#pragma once

// The tolerances that several files share. "Of the size" means a share of the body's longest path.

namespace ik::detail {

inline constexpr int none = -1;  ///< No joint.

/// A length with no direction. Its square is still a normal double.
inline constexpr double no_length = 1e-150;

/// Of the size, or radians: the rounding that forward kinematics leaves. A miss this small is no miss.
inline constexpr double rounding = 1e-12;

/// Of the size, or radians: two results this close are the same result, found in two ways.
inline constexpr double negligible = 1e-9;

/// Radians: two directions this close are one line. Their cross product, squared, is mostly rounding.
inline constexpr double on_line = 1e-7;

/// Of the size, or radians: too little to see, and more than the noise of a rig that is stored as floats.
inline constexpr double invisible = 1e-6;

/// Radians: a step toward a preference that turns no joint this far is not worth making.
inline constexpr double least_turn = 1e-4;

/// Of the size: what one radian of a missed orientation counts for, beside a missed position.
inline constexpr double angle_lever = 0.2;

/// Of the size: a joint that stands this far off its limb's line does so on purpose, not by a modeller's
/// slip.
inline constexpr double clear_bend = 0.02;

}  // namespace ik::detail
