#pragma once

// The problems that a script is graded on. They are the same on every run and every system.

#include <span>
#include "scene/scene.hpp"

namespace lesson {

struct Case {
  enum class Judged {
    arrives,    ///< The tip must reach the target.
    nears,      ///< It cannot, so it must end about as close as it can be.
    survives,   ///< The textbook itself gets nowhere, so the chain need only stay whole.
    step,       ///< The first iteration must be the algorithm's.
    calm_step,  ///< Near a singularity, the first iteration must be small.
  };
  std::string name;
  Judged judged = Judged::arrives;
  std::vector<ik::Vec3> joints;
  ik::Vec3 target{0};
  double tolerance = 0.001;
  int iterations = 1;
  bool is_special = false;  ///< It tests an edge that a right algorithm can still get wrong.
};

std::vector<Case> cases_for(scene::Homework homework);

/// The most that any joint differs by.
double furthest_apart(std::span<const ik::Vec3> a, std::span<const ik::Vec3> b);

/// Gives a chain the case's joints, target and budget, from a cold start.
void pose_case(const Case& posed, scene::Chain& chain);

}  // namespace lesson
