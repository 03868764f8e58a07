#pragma once

#include "ik/cut.hpp"

// Taking a skeleton's matrices apart into rotations, even scales and what is left.

namespace ik::detail {

Mat4 matrix_of(const Transform& transform);

/// The even scale with the same change of volume: negative for a mirror, and 0 for a squashed space.
double mean_scale(const Mat3& matrix);

/// The rotation nearest to `matrix` / `mean_scale`.
Quat rotation_of(const Mat3& matrix);

/// At least the most that `matrix` lengthens a vector, and exactly that for an even scale.
double most_stretch(const Mat3& matrix);

/// Fills in a cut's offsets, stretches and rotation, from its parents, `binds` and `bases`. `posed_parent`
/// takes the space of the root's parent to the world.
void shape_cut(Cut& cut, const Mat4& posed_parent);

}  // namespace ik::detail
