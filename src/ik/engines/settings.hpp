#pragma once

// The values that an engine is given for a chain. Its variant and its export both take them from here.

#include <array>
#include <optional>

#include "ik/armature.hpp"
#include "ik/limits.hpp"

namespace ik::engines {

inline constexpr double unity_most_tolerance = 0.01;  ///< Metres.
inline constexpr int unity_most_iterations = 50;

/// A direction in rest-pose coordinates, as a unit vector in a bone's own frame.
Vec3 in_bone_frame(const Armature& armature, std::size_t joint, const Vec3& direction);

/// A bone's own rotation when its joint has this turn from rest.
Quat local_rotation(const Armature& armature, std::size_t joint, const Quat& turn);

/// What the chain's root hangs from, in the world.
Mat4 root_parent(const Armature& armature);

/// The world's units in one of the skeleton's.
double skeleton_scale(const Armature& armature);

/// One of ±X, ±Y and ±Z.
struct Axis {
  int index = 0;
  bool negative = false;

  Vec3 vector() const;
};

/// The axis that is nearest to `direction`, leaving out the one numbered `but`.
Axis nearest_axis(const Vec3& direction, int but = -1);

/// The axes of a bone that are nearest to a line of sight and to its up, which is +Y if there is none.
struct LookAxes {
  Axis forward;
  int upright = 1;
};
LookAxes look_axes(const Armature& armature, std::size_t joint, const Vec3& forward,
                   const std::optional<Vec3>& up);

/// An engine's aim turns one bone, so a chain has one for each, root first. This is the weight with which
/// each takes an even part of what is left.
inline double aim_share(std::size_t bone, std::size_t bones) { return 1 / static_cast<double>(bones - bone); }

/// The limit in radians that keeps such an aim within a cone once its share is taken.
double aim_limit(const Cone& cone, double share);

/// The axes of three turns, each in the frame that the one before leaves: {0, 1, 2} is three.js's "XYZ".
using EulerOrder = std::array<int, 3>;

Vec3 to_euler(const Quat& rotation, const EulerOrder& order);
Quat from_euler(const Vec3& angles, const EulerOrder& order);

/// A hinge for three.js, which limits a bone's whole rotation, its rest rotation included.
struct EulerLimit {
  EulerOrder order{0, 1, 2};
  Vec3 min{0};  ///< Radians. Two of the three angles are held at their values at rest.
  Vec3 max{0};
  double axis_error = 0;  ///< Radians from the hinge's axis to the one that the free angle turns about.
  bool by_axis = false;   ///< No angle fits, so `limitation` keeps the axis and the range is lost.
};

/// `hinge` has its unit axis in the bone's frame.
EulerLimit euler_limit(const Quat& rest, const Hinge& hinge);

}  // namespace ik::engines
