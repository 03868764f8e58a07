#pragma once

#include "base/job.hpp"
#include "lesson/cases.hpp"

namespace lesson {

struct Grade {
  struct Failure {
    int number = 0;  ///< Of the case, from 1.
    std::string name;
    std::string message;
  };
  int total = 0;
  std::vector<Failure> failures;

  int passed() const { return total - static_cast<int>(failures.size()); }
};

/// Judges a script by the points that it leaves, so any right way of writing it passes.
base::Job<Grade> grade(std::string code, scene::Homework homework, base::Stop stop = {});

}  // namespace lesson
