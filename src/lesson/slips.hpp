#pragma once

// What a script's first iteration is: the algorithm, the algorithm with one of the usual slips, or another
// one.

#include "lesson/cases.hpp"

namespace lesson {

struct Reading {
  enum class Kind { unknown, other_algorithm, slip, right };
  Kind kind = Kind::unknown;
  std::string hint;  ///< Empty if it is right.
};

/// `after` is the pose after one iteration, and `trace` has the moves that led to it. A script may choose its
/// own α or λ.
Reading read_iteration(const Case& posed, scene::Homework homework, const std::vector<ik::Vec3>& after,
                       const ik::Trace& trace);

}  // namespace lesson
