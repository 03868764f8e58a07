#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "ik/trace.hpp"
#include "workloads.hpp"

namespace ik::test {

inline constexpr std::array iterative_solvers{Solver::fabrik, Solver::ccd,    Solver::transpose,
                                              Solver::dls,    Solver::robust, Solver::pseudoinverse};
inline constexpr std::array reaching_solvers{Solver::two_bone,     Solver::fabrik, Solver::ccd,
                                             Solver::transpose,    Solver::dls,    Solver::robust,
                                             Solver::pseudoinverse};

/// Calls to operator new on this thread so far.
long allocations();

inline testing::AssertionResult near(const Vec3& a, const Vec3& b, double within) {
  if (glm::distance(a, b) <= within) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << a.x << ", " << a.y << ", " << a.z << ") is "
                                     << glm::distance(a, b) << " from (" << b.x << ", " << b.y << ", " << b.z
                                     << ")";
}

inline double angle_of(const Quat& turn) {
  return 2 * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}

/// The furthest that any joint is from its place in the other pose.
inline double jump(const Pose& a, const Pose& b) {
  double most = 0;
  for (std::size_t i = 0; i < a.joints.size(); ++i)
    most = std::max(most, glm::distance(a.joints[i], b.joints[i]));
  return most;
}

/// Judges a limit from its definition, without the library's own functions for it.
inline bool obeys(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  constexpr double slack = 1e-7;
  if (const auto* cone = std::get_if<Cone>(&limit)) {
    const Vec3 turned = rotation * bone;
    return std::atan2(glm::length(glm::cross(bone, turned)), glm::dot(bone, turned)) <= cone->angle + slack;
  }
  const auto* hinge = std::get_if<Hinge>(&limit);
  if (!hinge) return true;
  const Vec3 axis = glm::normalize(hinge->axis);
  const Vec3 vector(rotation.x, rotation.y, rotation.z);
  const double past_min = 2 * std::atan2(glm::dot(vector, axis), rotation.w) - hinge->min + slack;
  return glm::length(glm::cross(vector, axis)) <= slack &&
         past_min - 2 * pi * std::floor(past_min / (2 * pi)) <= hinge->max - hinge->min + 2 * slack;
}

/// Unit rotations within their limits, and joints where those rotations put them.
inline testing::AssertionResult is_sound(const Chain& chain, const Pose& pose) {
  const double slack = 1e-9 * reach(chain).outer + 1e-14 * glm::length(pose.joints[0]);
  Quat frame = no_turn;
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    const Vec3 bone = chain.rest[i + 1] - chain.rest[i];
    frame *= pose.rotations[i];
    if (!(std::abs(glm::length(pose.rotations[i]) - 1) < 1e-9)) {
      return testing::AssertionFailure() << "rotation " << i << " is not of unit length";
    }
    if (!near(pose.joints[i] + frame * bone, pose.joints[i + 1], slack)) {
      return testing::AssertionFailure() << "bone " << i << " is not where its rotation puts it";
    }
    if (!chain.limits.empty() && !obeys(chain.limits[i], bone, pose.rotations[i])) {
      return testing::AssertionFailure() << "limit " << i << " is broken";
    }
  }
  return testing::AssertionSuccess();
}

struct Solved {
  Pose pose;
  Result result;
};

/// A cold solve from rest.
inline Solved solve_cold(const Chain& chain, const Goal& goal, const Settings& settings,
                         Trace* trace = nullptr) {
  Solved solved{rest_pose(chain)};
  solved.result = solve(chain, goal, settings, rest_pose(chain), solved.pose, trace);
  EXPECT_TRUE(is_sound(chain, solved.pose));
  return solved;
}

inline Vec3 on_circle(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

}  // namespace ik::test
