#pragma once

// The worlds that are played beside a scene's own: one for each value of a sweep, and one for pinned
// settings.

#include "play/play.hpp"
#include "scene/scene.hpp"

namespace play {

struct Variation {
  Frame frame;
  /// What each of the scene's chains is called in it. Empty for one that it does not change.
  std::vector<std::string> labels;
  std::optional<double> time;  ///< In a sweep of the time.
  bool pinned = false;
};

/// Each before its start: the sweep's first, in its order. A chart has none, since it shows no poses.
std::vector<Variation> variations_of(const scene::Scene& scene);

/// A variation's frame at the moment when `world` is at frame `index`.
int index_in(const Variation& variation, const World& world, int index);

/// The index, in a variation, of one of `world`'s chains, if the variation changes it.
std::optional<std::size_t> twin_of(const Variation& variation, const World& world, std::size_t chain);

}  // namespace play
