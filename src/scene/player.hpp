#pragma once

#include "scene/play.hpp"
#include "scene/worker.hpp"

namespace scene {

/// One moment of a world, with the same moment under its pinned settings if it has any.
struct Shot {
  Frame frame;
  std::optional<Frame> pinned;
};

/// Plays on a thread of its own, so that a scene too heavy for real time slows only the playback.
class Player {
 public:
  struct Request {
    std::shared_ptr<const World> world;
    int index = 0;
    Tracing tracing;
    bool operator==(const Request&) const = default;
  };

  /// The requested shot if it is ready within `patience` seconds; otherwise the last one, or null.
  std::shared_ptr<const Shot> get(const Request& request, double patience);

  bool caught_up() const { return worker_.wait(0); }

 private:
  void serve(const Request& request, const std::stop_token& stop);

  Request asked_;
  Shot before_;  ///< The frame before the latest shot; only the worker touches it.
  Latest<Shot> latest_;
  Worker worker_{Worker::Priority::normal};
};

}  // namespace scene
