#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "ik/core/constants.hpp"
#include "ik/joint.hpp"

// All that solvers know about a type of joint. Each type's file defines these six functions, and std::visit
// calls them, so a type that lacks one does not compile.

namespace ik::joints {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// How a joint can turn.
struct Mobility {
  enum class Kind {
    none,
    one_axis,
    swing,  ///< Its bone can lean any way, but not roll as it likes.
    ball,   ///< It can also roll freely.
  };
  Kind kind = Kind::ball;
  Vec3 axis{0};  ///< With `one_axis`: unit length, in the parent's frame.
};

/// One way that a joint can move from its present pose.
struct LocalDof {
  Vec3 axis{0};  ///< The angular velocity, or a slide's velocity, in the parent's frame.
  double low = -endless;
  double high = endless;
  bool slides = false;
};

struct LocalDofs {
  std::array<LocalDof, 3> items;
  int count = 0;
};

// `sample` gives a legal pose from three numbers in -1 to 1. Where X and Y are 0, a flat joint stays flat.
#define IK_DECLARE_JOINT_TYPE(Type)                                                                        \
  Mobility mobility(const Type& type);                                                                     \
  JointPose project(const Type& type, const JointContext& joint, const JointPose& pose);                   \
  bool at_limit(const Type& type, const JointContext& joint, const JointPose& pose);                       \
  JointPose blend(const Type& type, const JointContext& joint, const JointPose& from, const JointPose& to, \
                  double weight);                                                                          \
  LocalDofs dofs(const Type& type, const JointContext& joint, const JointPose& pose);                      \
  JointPose sample(const Type& type, const JointContext& joint, const Vec3& random)

IK_DECLARE_JOINT_TYPE(Free);
IK_DECLARE_JOINT_TYPE(Fixed);
IK_DECLARE_JOINT_TYPE(Hinge);
IK_DECLARE_JOINT_TYPE(Cone);
IK_DECLARE_JOINT_TYPE(SwingTwist);
IK_DECLARE_JOINT_TYPE(Slide);
#undef IK_DECLARE_JOINT_TYPE

inline Mobility mobility_of(const JointType& type) {
  return std::visit([](const auto& each) { return joints::mobility(each); }, type);
}

inline LocalDofs dofs_of(const JointType& type, const JointContext& joint, const JointPose& pose) {
  return std::visit([&](const auto& each) { return joints::dofs(each, joint, pose); }, type);
}

inline JointPose sample_of(const JointType& type, const JointContext& joint, const Vec3& random) {
  return std::visit([&](const auto& each) { return joints::sample(each, joint, random); }, type);
}

/// Whether the rotation is legal, whatever the shift: a free root's is no business of its type.
inline bool turns_legally(const JointType& type, const JointContext& joint, const JointPose& pose) {
  return is_legal(type, joint, {pose.rotation, ik::project(type, joint, pose).shift, pose.angle});
}

/// The hinge's unit axis, reversed if it has more room to turn the other way.
inline Vec3 roomier_axis(const Hinge& hinge) {
  return unit_axis(hinge) * (hinge.min + hinge.max < 0 ? -1.0 : 1.0);
}

/// Whether a hinge's range is over one turn, so that a rotation does not say what its angle is.
inline bool winds(const Hinge& hinge) { return hinge.max - hinge.min > 2 * pi + detail::negligible; }

/// What is left of a rotation without its turn about the hinge's axis.
Quat off_axis(const Hinge& hinge, const Quat& rotation);

/// The furthest that a slide can be from its place at rest.
inline double most_travel(const Slide& slide) { return std::max(std::abs(slide.min), std::abs(slide.max)); }

inline Quat shortest_arc(const Quat& from, const Quat& to, double weight) {
  return turn_by(weight * turn_vector(to * glm::conjugate(from))) * from;
}

/// `angle` moved by whole turns to the lap nearest to the middle of a range.
inline double on_lap_of(double min, double max, double angle) {
  return angle - 2 * pi * std::round((angle - (min + max) / 2) / (2 * pi));
}

/// Whether a range of angles is a whole turn or more, so that it has no ends.
inline bool is_whole_turn(double min, double max) { return max - min >= 2 * pi - detail::negligible; }

}  // namespace ik::joints
