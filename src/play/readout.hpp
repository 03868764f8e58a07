#pragma once

// A frame's numbers as people read them.

#include "base/text.hpp"
#include "play/frame.hpp"

namespace play {

/// In the unit that suits it: "1.43 m", "12 mm", "0.84 mm".
std::string length_text(double metres);

using base::number_text;
std::string angle_text(double degrees);

/// In the XY plane, it has two numbers.
std::string point_text(const Vec3& point);
/// Rounded down, so that 100% means all: "99.5%", "0%".
std::string percent_text(double share);
std::string count_text(int count, std::string_view noun);

std::string_view solver_title(ik::Solver solver);

/// A word or two: "reached", "too far".
std::string_view status_text(ik::Status status);
/// The same, unless a script has gone wrong.
std::string_view status_text(const ChainFrame& state);

/// "freeze, cap".
std::string guards_text(const ik::Guards& guards, std::string_view between = ", ");

/// What ran, if it is not the `iklab` variant of the chain's own solver: "textbook", "Godot", "by Robust".
std::string stand_in_text(const ChainFrame& state);

/// One line under a chain's title.
std::string result_text(const ChainFrame& state);

/// Why the target was missed, as a sentence; empty if it was reached.
std::string diagnosis(const Frame& frame, std::size_t chain, bool from_one = false);

/// The fields that had no say, and why; empty if all did.
std::string ignored_text(const Frame& frame, std::size_t chain);

/// The triangle of a limb's first two bones. Angles are in degrees, and signed where the limb lies flat.
struct Triangle {
  double a = 0;
  double b = 0;
  double d = 0;         ///< Root to where the second bone must end.
  double cosine = 0;    ///< Of the elbow's turn, unclamped.
  double shoulder = 0;  ///< From d to a.
  double elbow = 0;     ///< From a to b.
};
Triangle triangle_of(const ChainFrame& state);

/// From one direction to another in degrees, signed about +Z if both lie in the XY plane.
double turn_angle(const Vec3& from, const Vec3& to);

/// The turn at a joint from the bone before it, or at the root from the rest pose.
double joint_angle(const ChainFrame& state, std::size_t joint);

/// From the root.
double target_distance(const ChainFrame& state);

}  // namespace play
