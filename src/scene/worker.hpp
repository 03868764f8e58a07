#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>

namespace scene {

/// A thread that does one job at a time. A job that has not begun is replaced by the next one posted.
class Worker {
 public:
  using Job = std::function<void(const std::stop_token&)>;
  enum class Priority { normal, spare_time };

  explicit Worker(Priority priority);
  ~Worker();

  /// Also stops the running job, if that has run for more than `grace` seconds.
  void post(Job job, double grace = 0);

  /// Whether all jobs were done within `seconds`.
  bool wait(double seconds) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The newest result of a job on another thread.
template <class Result>
class Latest {
 public:
  void set(std::shared_ptr<const Result> result) {
    const std::scoped_lock lock(mutex_);
    result_ = std::move(result);
  }

  std::shared_ptr<const Result> get() const {
    const std::scoped_lock lock(mutex_);
    return result_;
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Result> result_;
};

}  // namespace scene
