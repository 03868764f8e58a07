#pragma once

#include "play/play.hpp"

namespace play {

/// The whole timeline as a loop. A warm-started chain does not end a lap in the pose that it began in, so
/// this plays the second lap and steers its warm starts into the first one's, whose end leads to its own
/// beginning. Every pose still comes from the real solver.
class Lap {
 public:
  explicit Lap(const World& world);

  /// Indices must not go back.
  const Frame& at(int index, const Tracing& tracing = {});

 private:
  Frame first_;
  Frame second_;
};

}  // namespace play
