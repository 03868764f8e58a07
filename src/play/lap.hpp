#pragma once

#include "play/play.hpp"

namespace play {

/// The whole timeline as a loop. A warm-started chain does not end in the pose that it began in, so its last
/// warm starts are steered toward poses that lead to the beginning. All other frames are those of the
/// timeline, and every pose still comes from the real solver.
class Lap {
 public:
  explicit Lap(const World& world);

  /// Indices must not go back.
  const Frame& at(int index, const Tracing& tracing = {});

 private:
  Frame frame_;
  /// For each chain that ends where it began: its poses as the timeline is played backward from frame 0.
  std::vector<std::vector<Pose>> lead_ins_;
};

}  // namespace play
