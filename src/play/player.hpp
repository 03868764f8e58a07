#pragma once

#include <chrono>

#include "base/scheduler.hpp"
#include "play/variations.hpp"

namespace play {

/// One moment of a world, with the same moment in each of its variations.
struct Shot {
  Frame frame;
  std::vector<Variation> variations;
};

/// Plays as a job, so that a scene too heavy for real time slows only the playback.
class Player {
 public:
  struct Request {
    std::shared_ptr<const World> world;
    int index = 0;
    Tracing tracing;
    std::shared_ptr<const std::vector<Variation>> variations;  ///< Before their start. Null is none.
    bool operator==(const Request&) const = default;
  };

  /// The newest shot, and the one before it, from which it can be solved again with other tracing.
  struct Shots {
    std::shared_ptr<const Shot> before;
    std::shared_ptr<const Shot> latest;
    std::shared_ptr<const std::vector<Variation>> variations;  ///< That they were played from.
  };

  /// The requested shot if it is ready within `patience` seconds; otherwise the last one, or null. Call it
  /// again until it has caught up. Throws, once, what playing threw.
  std::shared_ptr<const Shot> get(base::Scheduler& scheduler, const Request& request, double patience);

  bool caught_up() const { return !job_ && !behind_; }

 private:
  void collect(base::Scheduler& scheduler, double seconds);

  Request started_;
  std::chrono::steady_clock::time_point began_;
  bool behind_ = false;  ///< The last request has not been started.
  base::Running<Shots> job_;
  Shots shots_;
};

}  // namespace play
