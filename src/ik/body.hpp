#pragma once

#include <glm/ext/matrix_double3x3.hpp>
#include <span>

#include "ik/joint.hpp"

namespace ik {

using Mat3 = glm::dmat3;

/// A hinge or a slide that is geared to an earlier one: its value is that one's times `multiplier`, plus
/// `offset`.
struct Mimic {
  int joint = -1;  ///< -1 for a joint that moves by itself, as the leader must.
  double multiplier = 1;
  double offset = 0;  ///< Radians, or a length.
};

struct Joint {
  int parent = -1;  ///< -1 for joint 0, the root; otherwise an earlier joint.
  Vec3 offset{0};   ///< From the parent at rest; for the root, from the body's origin.
  JointType type;
  Vec3 bone{0};  ///< What a cone or a swing is measured on. Zero means the way to the first child.
  /// From 0 to 1. The joint makes 1 − stiffness of the move that it otherwise would. At 1 it is Fixed.
  double stiffness = 0;
  Mimic mimic;  ///< The leader's range stands for both.
};

/// Joints that may branch; a chain is the body with one leaf. It owns nothing. With a pose (q, shift):
///
///     frame(j)    = frame(parent) * q(j)
///     position(j) = position(parent) + frame(parent) * (offset(j) + shift(j))
///
/// where the root's parent has `rotation` for its frame and `origin` for its position.
struct Body {
  std::span<const Joint> joints;
  Vec3 origin{0};
  Quat rotation = no_turn;
  /// Empty for rigid bones. Otherwise the uneven scale that a skeleton applies before each joint's rotation.
  std::span<const Mat3> stretches;
};

/// A joint in the world.
struct PlacedJoint {
  Vec3 position{0};
  Quat frame = no_turn;  ///< Its whole turn from rest.
  Mat3 axes{1};          ///< The frame with the stretches in it.
};

/// The body must be well formed, and `pose` and `placed` have one entry a joint.
void forward_kinematics(const Body& body, std::span<const JointPose> pose,
                        std::span<PlacedJoint> placed) noexcept;

/// Fills `blended` with the pose at `weight` from `input` (0) to `solved` (1), as `blend_joint` does. All
/// three have one entry a joint, and `blended` is neither of the others.
void blend(const Body& body, std::span<const JointPose> input, std::span<const JointPose> solved,
           double weight, std::span<JointPose> blended) noexcept;

/// Takes `pose` back toward `last`, all joints in step, until none that can move is more than `most` radians
/// from it. Returns whether it had to. Both have one entry a joint, as has `input`.
bool limit_rotation(const Body& body, std::span<const JointPose> input, std::span<const JointPose> last,
                    double most, std::span<JointPose> pose) noexcept;

}  // namespace ik
