#pragma once

#include <glm/gtc/quaternion.hpp>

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

/// A node's own rotation when its joint has this turn from rest. `basis` takes the axes of the node's parent
/// to the body's, and `rest` is the node's rotation at rest.
inline Quat node_rotation(const Quat& basis, const Quat& rest, const Quat& turn) {
  return glm::conjugate(basis) * turn * basis * rest;
}

/// The way back: the joint's turn from rest when its node has the rotation `own`.
inline Quat joint_rotation(const Quat& basis, const Quat& rest, const Quat& own) {
  return glm::normalize(basis * own * glm::conjugate(basis * rest));
}

/// Fills in a cut's offsets, stretches and rotation, from its parents, `binds` and `bases`. `posed_parent`
/// takes the space of the root's parent to the world.
void shape_cut(Cut& cut, const Mat4& posed_parent);

}  // namespace ik::detail
