#pragma once

#include <glm/ext/matrix_double4x4.hpp>
#include <vector>

#include "ik/math.hpp"

namespace ik {

/// The sine of a bend that shows which way a limb bends, better than its `bend_axis` does.
inline constexpr double telling_bend = 0.3;

using Mat4 = glm::dmat4;

/// A node in its parent's space: scaled, then rotated, then moved.
struct Transform {
  Vec3 translation{0};
  Quat rotation = no_turn;
  Vec3 scale{1};
};

inline Vec3 transform_point(const Mat4& matrix, const Vec3& point) { return matrix * glm::dvec4(point, 1); }

/// A chain as an engine's skeleton stores it. An engine's result depends on each bone's own axes and on the
/// skeleton's units, so its variant needs them.
struct Armature {
  Mat4 to_world{1};              ///< From the skeleton's space.
  std::vector<Transform> above;  ///< The posed bones that the chain hangs from, topmost first.
  std::vector<Transform> binds;  ///< One a joint, as in a Cut.
  std::vector<Quat> bases;       ///< One a joint, as in a Cut.
  Vec3 bend_axis{0, 0, 1};       ///< Of two bones: the elbow bends about it. Rest-pose coordinates, length 1.
};

}  // namespace ik
