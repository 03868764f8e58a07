#pragma once

#include "base/scheduler.hpp"

namespace os {

/// The program's threads: one for urgent jobs, and one a core that runs only when nothing else wants it.
/// Jobs of one priority take turns. The destructor cancels them all.
class Pool final : public base::Scheduler {
 public:
  Pool();
  ~Pool() override;

  void add(std::shared_ptr<base::Task> task, base::Priority priority) override;
  void wait(const base::Task& task, double seconds) override;
  int lanes() const override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace os
