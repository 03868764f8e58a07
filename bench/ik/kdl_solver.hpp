#pragma once

#include <functional>

#include "ik/math.hpp"

namespace ik::bench {

/// Orocos KDL's Levenberg-Marquardt solver on a straight chain of length 1, for position alone. Each bone has
/// two hinges, about Z and Y. The function solves from straight and returns the error.
std::function<double(const Vec3& target)> kdl_solver(int bones, int iterations, double tolerance);

}  // namespace ik::bench
