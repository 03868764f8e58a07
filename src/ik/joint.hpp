#pragma once

#include <optional>
#include <variant>

#include "ik/limits.hpp"

// Axes and directions are in rest-pose coordinates, and move with the joint's parent. A joint's bone is
// usually the vector to its first child, at rest.

namespace ik {

/// Stays as the input pose has it.
struct Fixed {};

/// A shoulder or a hip: the bone leans within an ellipse, and twists about itself within a range.
struct SwingTwist {
  Vec3 center{0};              ///< The direction in the middle of the ellipse; zero means the bone's own.
  Vec3 axis{0, 0, 1};          ///< What `swing` turns about. Its part along `center` does not count.
  double swing = pi / 4;       ///< The most radians either way about `axis`, 0 to pi.
  double side_swing = pi / 4;  ///< The same for leaning toward `axis` and away from it.
  double min_twist = -pi;      ///< Radians.
  double max_twist = pi;       ///< Radians, at least `min_twist`.
};

/// A prismatic joint: it moves along `axis` and does not turn.
struct Slide {
  Vec3 axis{1, 0, 0};  ///< Any length but zero.
  double min = 0;      ///< From the joint's place at rest, in the body's unit of length.
  double max = 0;      ///< At least `min`.
};

using JointType = std::variant<Free, Fixed, Hinge, Cone, SwingTwist, Slide>;

inline JointType joint_type(const Limit& limit) {
  return std::visit([](const auto& each) { return JointType(each); }, limit);
}

/// How a joint differs from rest, in its parent's frame.
struct JointPose {
  Quat rotation = no_turn;  ///< Carries everything below the joint.
  Vec3 shift{0};            ///< Moves the joint itself: a slide's travel, or a free root's.
  /// Of a hinge whose range is over one turn: its angle in radians, which says which turn it is on.
  std::optional<double> angle;
  bool operator==(const JointPose&) const = default;
};

/// What a joint's type needs to know about the joint.
struct JointContext {
  Vec3 bone{0};
  JointPose input;
};

/// The legal pose nearest to `pose`.
JointPose project(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept;

/// Whether `pose` is legal, rounding aside.
bool is_legal(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept;

/// Whether `pose` rests against an end of the joint's range.
bool at_limit(const JointType& type, const JointContext& joint, const JointPose& pose) noexcept;

/// From one pose (weight 0) to another (1): by the shortest arc, or within the joint's range where that arc
/// would leave it. Legal whenever both poses are.
JointPose blend_joint(const JointType& type, const JointContext& joint, const JointPose& from,
                      const JointPose& to, double weight) noexcept;

/// A hinge's angle in radians. Unlike `hinge_angle`, it counts whole turns where the range has room for them.
double hinge_value(const Hinge& hinge, const JointPose& pose) noexcept;

/// A slide's travel along its axis.
double slide_value(const Slide& slide, const JointPose& pose) noexcept;

/// Either of those, or 0 for a joint of another type.
double value_of(const JointType& type, const JointPose& pose) noexcept;

/// The pose that has this value, whatever the joint's range; rest for a joint of another type.
JointPose pose_at(const JointType& type, double value) noexcept;

inline bool has_value(const JointType& type) {
  return std::holds_alternative<Hinge>(type) || std::holds_alternative<Slide>(type);
}

/// The angle in radians by which a joint rotates from one pose to another, twist included.
double rotation_between(const JointPose& from, const JointPose& to) noexcept;

/// The direction in which a swing-twist joint's bone is at the rim of its ellipse, for drawing it. `angle`
/// goes round the rim in radians, from the end of `swing`.
Vec3 rim_direction(const SwingTwist& type, const Vec3& bone, double angle) noexcept;

/// The twist of a swing-twist joint's bone in radians, on the lap nearest to the middle of its range.
double twist_angle(const SwingTwist& type, const Vec3& bone, const Quat& rotation) noexcept;

}  // namespace ik
