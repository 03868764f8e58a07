#pragma once

#include <cmath>

#include "ik/core/constants.hpp"
#include "ik/joints/types.hpp"

namespace ik::detail {

/// Normalises a rotation, unless it is of unit length already: that one stays as it is to the last bit.
inline Quat unit(const Quat& rotation) {
  return std::abs(glm::dot(rotation, rotation) - 1) < rounding / 100 ? rotation : glm::normalize(rotation);
}

// Joints at rest are common, and a test is much cheaper than a product. The results are the same.
inline bool is_no_turn(const Quat& turn) { return turn.w == 1 && turn.x == 0 && turn.y == 0 && turn.z == 0; }
inline Vec3 turned(const Quat& turn, const Vec3& vector) { return is_no_turn(turn) ? vector : turn * vector; }
inline Quat product(const Quat& first, const Quat& second) {
  return is_no_turn(second) ? first : first * second;
}

using Turning = joints::Mobility::Kind;

/// What a solve knows about a joint, beside its pose.
struct Link {
  int parent = none;
  int child = none;    ///< The first child.
  int sibling = none;  ///< The parent's next child.
  const JointType* type = nullptr;
  JointContext context;
  joints::Mobility mobility;
  /// From the parent, in the parent's frame, with the present shift and stretch in it. With these offsets the
  /// body is rigid for as long as it stays near its present pose.
  Vec3 offset{0};
  double span = 0;              ///< The longest path down to a leaf.
  double compliance = 1;        ///< The fraction of a move that it makes: 1 less its stiffness.
  int goals = 0;                ///< How many positions and aims are at this joint or below it.
  int effector = none;          ///< The first end effector at this joint.
  int orientation = none;       ///< The task that asks for this joint's orientation.
  bool moves_effector = false;  ///< An end effector is below it.
  bool roll_matters = false;    ///< An orientation or an aim depends on its roll.
  bool holds = false;           ///< Forward kinematics gives it its orientation, whatever its parent does.
};

}  // namespace ik::detail
