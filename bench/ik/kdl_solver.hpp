#pragma once

#include <functional>

#include "ik/solve.hpp"

namespace ik::bench {

/// Orocos KDL's Levenberg-Marquardt solver on a straight chain of length 1, for position alone. Each bone has
/// two hinges, about Z and Y. The function solves from straight and returns the error.
std::function<double(const Vec3& target)> kdl_solver(int bones, int iterations, double tolerance);

/// KDL's Newton-Raphson solver with joint limits, on a chain of hinges. The function solves from the legal
/// pose nearest to rest, and returns the pose that it finds.
std::function<Pose(const Goal& goal)> kdl_limited_solver(const Chain& chain, int iterations);

}  // namespace ik::bench
