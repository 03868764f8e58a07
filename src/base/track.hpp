#pragma once

// A value over time. It serves a clip's channels, a target's keys, an input pose and any field of a scene.

#include <algorithm>
#include <vector>

namespace base {

/// How a value leaves its key.
enum class Ease { linear, smooth, hold };

template <class T>
struct Keyframe {
  double time = 0;  ///< Seconds.
  T value{};
  Ease ease = Ease::linear;
  bool operator==(const Keyframe&) const = default;
};

/// In order of time. It stands still before its first key and after its last.
template <class T>
using Track = std::vector<Keyframe<T>>;

inline double eased(Ease ease, double fraction) {
  return ease == Ease::hold ? 0 : ease == Ease::smooth ? fraction * fraction * (3 - 2 * fraction) : fraction;
}

/// A moment of a track: this fraction of the way from one key's value to the next.
struct TrackPlace {
  std::size_t key = 0;
  double fraction = 0;
  bool operator==(const TrackPlace&) const = default;
};

/// The track must have a key.
template <class T>
TrackPlace locate(const Track<T>& keys, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Keyframe<T>::time);
  if (next == keys.begin()) return {};
  const Keyframe<T>& last = *(next - 1);
  return {static_cast<std::size_t>(&last - keys.data()),
          next == keys.end() ? 0 : eased(last.ease, (time - last.time) / (next->time - last.time))};
}

template <class T, class Mix>
T value_at(const Track<T>& keys, double time, const Mix& mix) {
  const auto [key, fraction] = locate(keys, time);
  return fraction == 0 ? keys[key].value : mix(keys[key].value, keys[key + 1].value, fraction);
}

template <class T>
T value_at(const Track<T>& keys, double time) {
  return value_at(keys, time, [](const T& a, const T& b, double fraction) { return a + (b - a) * fraction; });
}

/// The key within `slack` seconds of `time`. If there is none it is made, with that value.
template <class T>
Keyframe<T>& key_near(Track<T>& keys, double time, double slack, T value) {
  const auto near = std::ranges::lower_bound(keys, time - slack, {}, &Keyframe<T>::time);
  if (near != keys.end() && near->time <= time + slack) return *near;
  return *keys.insert(near, {time, std::move(value)});
}

}  // namespace base
