#pragma once

// Long work as a coroutine that is run a little at a time. It knows nothing of threads: see scheduler.hpp.

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "base/stop.hpp"

namespace base {

/// `co_await Pause()` gives control back to whoever runs the job.
using Pause = std::suspend_always;

/// What jobs of every result type share.
struct Resumable {
  std::coroutine_handle<> handle;
  Resumable* awaited = nullptr;
  std::exception_ptr error;

  bool resume() {
    if (awaited && !awaited->resume()) return false;
    awaited = nullptr;
    handle.resume();
    return handle.done();
  }
};

/// It begins at the first `resume`, and destroying it cancels it. One job can `co_await` another. A job
/// outlives the call that made it, so it takes its arguments by value.
template <class Result>
class [[nodiscard]] Job {
 public:
  struct promise_type : Resumable {
    std::optional<Result> result;

    Job get_return_object() {
      handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Job(this);
    }
    Pause initial_suspend() noexcept { return {}; }
    Pause final_suspend() noexcept { return {}; }
    void return_value(Result value) { result.emplace(std::move(value)); }
    void unhandled_exception() { error = std::current_exception(); }
  };

  Job(Job&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  ~Job() {
    if (promise_) promise_->handle.destroy();
  }

  /// Works until the next pause. True once it has ended.
  bool resume() { return promise_->resume(); }

  /// The result of a job that has ended, or the exception that ended it.
  Result take() {
    if (promise_->error) std::rethrow_exception(promise_->error);
    return std::move(*promise_->result);
  }

  bool await_ready() const noexcept { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> parent) {
    parent.promise().awaited = promise_;
  }
  Result await_resume() { return take(); }

 private:
  explicit Job(promise_type* promise) : promise_(promise) {}

  promise_type* promise_;
};

/// Runs the whole job here and now.
template <class Result>
Result finish(Job<Result> job) {
  while (!job.resume()) {
  }
  return job.take();
}

}  // namespace base
