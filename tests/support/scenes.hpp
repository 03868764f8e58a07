#pragma once

#include <gmock/gmock.h>

#include "play/play.hpp"
#include "store/files.hpp"

namespace support {

inline scene::Scene scene_with(const std::string& chains, const std::string& more = "") {
  return store::read_scene(R"({"version": 1, )" + more + R"("chains": [)" + chains + "]}");
}

inline scene::Scene built_in(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return store::open_scene(name, overrides);
}

/// With all of a lesson's pages.
inline scene::Scene written(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return store::open_written(name, overrides);
}

/// Calls `look` on each frame of the timeline.
template <class Look>
void for_each_frame(const scene::World& world, const Look& look) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  for (int index = 0; index < play::frame_count(world); ++index) {
    play::play_frame(frame, index);
    look(frame);
  }
}

inline double largest_move(const std::vector<ik::Vec3>& from, const std::vector<ik::Vec3>& to) {
  double largest = 0;
  for (std::size_t i = 0; i < from.size(); ++i) largest = std::max(largest, glm::distance(from[i], to[i]));
  return largest;
}

/// The frames on which a joint moves more than ten times the target's step, and more than 5% of the chain's
/// length.
inline int pops_in(const scene::World& world, std::size_t chain = 0) {
  int pops = 0;
  std::optional<play::ChainFrame> last;
  for_each_frame(world, [&](const play::Frame& frame) {
    const play::ChainFrame& now = frame.chains[chain];
    const double moved = last ? largest_move(last->shown.joints, now.shown.joints) : 0;
    pops += moved > 0.05 * play::reach_of(now).outer &&
            moved > 10 * glm::distance(last->goal.target, now.goal.target);
    last = now;
  });
  return pops;
}

}  // namespace support
