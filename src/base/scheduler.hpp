#pragma once

// Jobs under way. The desktop runs them on os::Pool.

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include "base/job.hpp"
#include "base/stop.hpp"

namespace base {

/// A job of any type, as a scheduler sees it.
struct Task {
  virtual ~Task() = default;
  virtual bool resume() = 0;

  std::atomic<bool> cancelled = false;
  std::atomic<bool> done = false;  ///< Set by the scheduler when `resume` has returned true.
};

enum class Priority { urgent, spare_time };

class Scheduler {
 public:
  virtual ~Scheduler() = default;

  /// Resumes the task until it ends or is cancelled.
  virtual void add(std::shared_ptr<Task> task, Priority priority) = 0;

  /// Returns when the task is done, or after `seconds`.
  virtual void wait(const Task& task, double seconds) = 0;

  /// How many jobs can run at once in spare time.
  virtual int lanes() const = 0;
};

/// Owns a scheduled job, or none. Dropping it cancels the job and does not wait for it.
template <class Result>
class Running {
 public:
  Running() = default;

  /// `make(Stop)` gives the job.
  template <class Make>
  Running(Scheduler& scheduler, Priority priority, const Make& make) : task_(std::make_shared<JobTask>()) {
    task_->job.emplace(make(Stop{&task_->cancelled}));
    scheduler.add(task_, priority);
  }
  Running(Running&& other) noexcept = default;
  Running& operator=(Running&& other) noexcept {
    const Running old(std::move(*this));
    task_ = std::move(other.task_);
    return *this;
  }
  ~Running() {
    if (task_) task_->cancelled = true;
  }

  explicit operator bool() const { return task_ != nullptr; }
  bool done() const { return task_ && task_->done; }

  void wait(Scheduler& scheduler, double seconds) const {
    if (task_) scheduler.wait(*task_, seconds);
  }

  /// Once it is done: the job's result or its exception. It then owns no job.
  Result take() { return std::exchange(task_, nullptr)->job->take(); }

 private:
  struct JobTask : Task {
    std::optional<Job<Result>> job;
    bool resume() override { return job->resume(); }
  };

  std::shared_ptr<JobTask> task_;
};

}  // namespace base
