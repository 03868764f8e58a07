#pragma once

#include <deque>

#include "base/scheduler.hpp"

namespace web {

/// Runs jobs on the caller's own thread, between the frames of a page.
class Turns final : public base::Scheduler {
 public:
  void add(std::shared_ptr<base::Task> task, base::Priority priority) override;
  void wait(const base::Task& task, double seconds) override;
  int lanes() const override { return 1; }

  /// Gives each job a turn, again and again, for that long.
  void spare(double seconds);

 private:
  std::deque<std::shared_ptr<base::Task>> tasks_;
};

}  // namespace web
