#pragma once

#include <chrono>

#include "base/scheduler.hpp"

namespace edit {

/// The newest answer to a question that keeps changing, worked out in spare time.
template <class Question, class Result>
class Latest {
 public:
  /// The answer to `question` or, until that is ready, to an earlier one; null at first. `start(Stop)` gives
  /// the job. Throws what the job threw.
  template <class Start>
  std::shared_ptr<const Result> get(base::Scheduler& scheduler, const Question& question,
                                    const Start& start) {
    // Letting a short job finish keeps a plot moving in a drag.
    constexpr std::chrono::milliseconds grace(100);
    if (job_.done()) result_ = std::make_shared<Result>(job_.take());
    const auto now = std::chrono::steady_clock::now();
    if (asked_ != question && (!job_ || now - began_ >= grace)) {
      asked_ = question;
      began_ = now;
      job_ = {scheduler, base::Priority::spare_time, start};
    }
    return result_;
  }

  bool busy() const { return static_cast<bool>(job_); }

 private:
  std::optional<Question> asked_;
  std::chrono::steady_clock::time_point began_;
  base::Running<Result> job_;
  std::shared_ptr<const Result> result_;
};

}  // namespace edit
