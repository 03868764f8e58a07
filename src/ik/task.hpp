#pragma once

#include <optional>
#include <span>
#include <variant>

#include "ik/joint.hpp"

// What can be asked of a Body. Points and rotations are in the world.
//
// Position, Orientation, Aim, Loop and Tether are goals: a solve ends when all are met. Pole, Stay and Avoid
// are preferences, pursued with only such motion as leaves the goals where they are.

namespace ik {

struct Sphere {
  Vec3 center{0};
  double radius = 0;
  bool operator==(const Sphere&) const = default;
};

/// Put a joint on a point.
struct Position {
  int joint = 0;
  Vec3 target{0};
};

/// Give a joint's frame, its whole turn from rest, this value. A free leaf, such as a hand, takes it
/// directly under every solver, since that disturbs nothing else.
struct Orientation {
  int joint = 0;
  Quat target = no_turn;
};

/// Make a line of sight from a joint pass through a point.
struct Aim {
  int joint = 0;
  Vec3 target{0};
  Vec3 forward{1, 0, 0};   ///< The line of sight in rest-pose coordinates; any length but zero.
  std::optional<Vec3> up;  ///< In rest-pose coordinates. With it the joint stays upright and does not roll.
};

/// Close a loop: keep two joints of the body in one place.
struct Loop {
  int joint = 0;
  int other = 0;
};

/// Keep a joint within a distance of a point.
struct Tether {
  int joint = 0;
  Sphere sphere;
};

/// Bend the limb from `root` down to `tip` toward a point.
struct Pole {
  int root = 0;
  int tip = 0;
  std::optional<Vec3> point;  ///< With none, the side that the input pose bends to.
  int bend = 1;               ///< -1 mirrors the point through `root`, or flips the input's side.
};

/// Stay near a pose.
struct Stay {
  std::span<const JointPose> pose;  ///< One entry a joint; empty means the input pose.
};

/// Keep every bone out of a sphere.
struct Avoid {
  Sphere sphere;
};

using TaskKind = std::variant<Position, Orientation, Aim, Loop, Pole, Stay, Avoid, Tether>;

struct Task {
  TaskKind kind;
  /// Of a goal: multiplies its miss where not all goals can be met. Of a preference: the share of the way,
  /// up to 1, that one step takes. At 0 the task is only measured.
  double weight = 1;
  std::optional<double> tolerance;  ///< In place of the settings' own.
};

}  // namespace ik
