#pragma once

#include <atomic>

namespace base {

/// How work that cannot pause, such as one long solve, learns that its result is no longer wanted.
struct Stop {
  const std::atomic<bool>* flag = nullptr;

  bool requested() const { return flag && flag->load(std::memory_order_relaxed); }
};

}  // namespace base
