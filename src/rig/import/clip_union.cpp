#include "rig/import/clip_union.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace rig {
namespace {

/// False if both have keys.
template <class Keys>
bool adopt(Keys& to, const Keys& from) {
  if (!to.empty()) return from.empty();
  to = from;
  return true;
}

}  // namespace

std::optional<Clip> union_of_clips(std::span<const Clip> clips) {
  if (std::ranges::count_if(clips, [](const Clip& clip) { return !clip.tracks.empty(); }) < 2)
    return std::nullopt;
  Clip all{.name = "all"};
  std::map<int, Track> tracks;
  for (const Clip& clip : clips) {
    all.duration = std::max(all.duration, clip.duration);
    for (const Track& track : clip.tracks) {
      Track& joined = tracks.try_emplace(track.node, Track{track.node}).first->second;
      if (!adopt(joined.translations, track.translations) || !adopt(joined.rotations, track.rotations) ||
          !adopt(joined.scales, track.scales))
        return std::nullopt;
    }
  }
  for (auto& [node, track] : tracks) all.tracks.push_back(std::move(track));
  return all;
}

}  // namespace rig
