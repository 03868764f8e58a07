#include "rig/import/resample.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace rig {
namespace {

constexpr double stray_allowed = 2e-4;       // Radians, or a share of a vector's length.
constexpr double shortest_span = 1.0 / 480;  // Seconds.
constexpr double just_before = 1e-9;         // Seconds.
constexpr int max_halvings = 24;

ik::Vec3 blend(const ik::Vec3& a, const ik::Vec3& b, double share) { return glm::mix(a, b, share); }
ik::Quat blend(const ik::Quat& a, const ik::Quat& b, double share) { return glm::slerp(a, b, share); }

bool strays(const ik::Vec3& a, const ik::Vec3& b) {
  return glm::distance(a, b) > stray_allowed * std::max(glm::length(a), 1e-3);
}

bool strays(const ik::Quat& a, const ik::Quat& b) {
  return 2 * std::min(glm::length(a - b), glm::length(a + b)) > stray_allowed;
}

/// Adds the keys that are needed between the last one and `end`.
template <class Value>
void refine(base::Track<Value>& keys, const base::Keyframe<Value>& end,
            const std::function<Value(double)>& motion, int halvings, Allowance& allowance) {
  const base::Keyframe<Value> start = keys.back();
  const double span = end.time - start.time;
  if (span <= shortest_span || halvings == max_halvings) return;
  // Uneven, so that neither an S-curve nor whole turns can pass for a straight line.
  constexpr std::array probes{0.2113, 0.5, 0.8541};
  if (std::ranges::none_of(probes, [&](double share) {
        return strays(motion(start.time + share * span), blend(start.value, end.value, share));
      }))
    return;
  spend(allowance, 1);
  const base::Keyframe<Value> middle{start.time + span / 2, motion(start.time + span / 2)};
  refine(keys, middle, motion, halvings + 1, allowance);
  keys.push_back(middle);
  refine(keys, end, motion, halvings + 1, allowance);
}

}  // namespace

template <class Value>
base::Track<Value> resample(std::vector<double> times, const std::function<Value(double)>& motion,
                            Allowance& allowance) {
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  spend(allowance, times.size());
  base::Track<Value> keys{{times[0], motion(times[0])}};
  for (const double time : std::span(times).subspan(1)) {
    const base::Keyframe<Value> arriving{time, motion(std::min(time - just_before, time * (1 - 1e-15)))};
    const base::Keyframe<Value> leaving{time, motion(time)};
    refine(keys, arriving, motion, 0, allowance);
    if (strays(arriving.value, leaving.value)) keys.push_back(arriving);
    keys.push_back(leaving);
  }
  if (std::ranges::all_of(keys, [&](const base::Keyframe<Value>& key) { return key.value == keys[0].value; }))
    return {keys[0]};
  return keys;
}

template base::Track<ik::Vec3> resample(std::vector<double>, const std::function<ik::Vec3(double)>&,
                                        Allowance&);
template base::Track<ik::Quat> resample(std::vector<double>, const std::function<ik::Quat(double)>&,
                                        Allowance&);

}  // namespace rig
