#pragma once

// Signs of life, on a terminal alone.

#include <chrono>
#include <string>

#include "base/job.hpp"

namespace app {

/// One line, which appears once the work has taken a moment and is wiped however it ends.
class Meter {
 public:
  explicit Meter(std::string text = "") : text_(std::move(text)) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { wipe(); }

  void show(std::string text);
  /// Call before printing anything else.
  void wipe();

  /// Runs the whole job.
  template <class Result>
  Result finish(base::Job<Result> job) {
    while (!job.resume()) update();
    wipe();
    return job.take();
  }

 private:
  using Clock = std::chrono::steady_clock;
  void update();

  std::string text_;
  std::size_t width_ = 0;  ///< Of what is on the terminal.
  Clock::time_point began_ = Clock::now();
  Clock::time_point shown_ = began_;
};

}  // namespace app
