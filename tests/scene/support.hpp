#pragma once

#include <gmock/gmock.h>

#include "scene/files.hpp"
#include "scene/play.hpp"

namespace support {

inline scene::Scene scene_with(const std::string& chains, const std::string& more = "") {
  return scene::read_scene(R"({"version": 1, )" + more + R"("chains": [)" + chains + "]}");
}

inline scene::Scene built_in(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return scene::open_scene(name, overrides);
}

/// Calls `look` on each frame of the timeline.
template <class Look>
void for_each_frame(const scene::World& world, const Look& look) {
  scene::Frame frame = scene::before_start(std::make_shared<scene::World>(world));
  for (int index = 0; index < scene::frame_count(world); ++index) {
    scene::play(frame, index);
    look(frame);
  }
}

inline double largest_move(const std::vector<ik::Vec3>& from, const std::vector<ik::Vec3>& to) {
  double largest = 0;
  for (std::size_t i = 0; i < from.size(); ++i) largest = std::max(largest, glm::distance(from[i], to[i]));
  return largest;
}

}  // namespace support
