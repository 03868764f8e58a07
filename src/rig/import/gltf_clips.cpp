#include <algorithm>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "rig/import/allowance.hpp"
#include "rig/import/gltf_parts.hpp"

namespace rig::gltf {
namespace {

constexpr int keys_per_cubic_span = 16;

/// Keys for linear interpolation: a step is two keys at one time, and a cubic span is many short ones.
template <class Value>
base::Track<Value> read_keys(const Document& document, const Json& sampler, Allowance& allowance) {
  constexpr std::size_t width = Value::length();
  const std::string kind = sampler.value("interpolation", "LINEAR");
  const std::vector<double> times = read_accessor(document, sampler.at("input"), 1);
  const std::vector<double> numbers = read_accessor(document, sampler.at("output"), width);
  const bool cubic = kind == "CUBICSPLINE";
  if (numbers.size() < times.size() * width * (cubic ? 3 : 1))
    base::fail("a clip has fewer values than times");
  spend(allowance, std::max(numbers.size() / width, times.size() * (cubic ? keys_per_cubic_span : 1)));
  const auto element = [&](std::size_t i) -> Value {
    const double* n = &numbers[i * width];
    if constexpr (width == 4) {
      return {n[3], n[0], n[1], n[2]};
    } else {
      return {n[0], n[1], n[2]};
    }
  };

  base::Track<Value> keys;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (i > 0 && kind == "STEP") keys.push_back({times[i], element(i - 1)});
    // A cubic key is three elements: the slope in, the value and the slope out.
    for (int part = 1; i > 0 && cubic && part < keys_per_cubic_span; ++part) {
      const double span = times[i] - times[i - 1], t = static_cast<double>(part) / keys_per_cubic_span,
                   s = 1 - t;
      keys.push_back({times[i - 1] + t * span,
                      element(3 * i - 2) * (s * s * (1 + 2 * t)) + element(3 * i - 1) * (s * s * t * span) +
                          element(3 * i + 1) * (t * t * (1 + 2 * s)) + element(3 * i) * (-t * t * s * span)});
    }
    keys.push_back({times[i], element(cubic ? 3 * i + 1 : i)});
  }
  return keys;
}

}  // namespace

std::vector<Clip> read_clips(const Document& document, std::span<const int> places) {
  std::vector<Clip> clips;
  Allowance allowance = key_allowance;
  for (const Json& animation : list(document.json, "animations")) {
    std::map<int, Track> tracks;
    for (const Json& channel : list(animation, "channels")) {
      const Json& target = channel.at("target");
      const int node =
          target.contains("node") ? places[checked_index(document, "nodes", target["node"])] : -1;
      if (node < 0) continue;
      const Json& sampler = list(animation, "samplers").at(channel.at("sampler").get<std::size_t>());
      const std::string path = target.at("path");
      if (path == "translation")
        tracks[node].translations = read_keys<ik::Vec3>(document, sampler, allowance);
      if (path == "rotation") tracks[node].rotations = read_keys<ik::Quat>(document, sampler, allowance);
      if (path == "scale") tracks[node].scales = read_keys<ik::Vec3>(document, sampler, allowance);
    }
    Clip& clip = clips.emplace_back(
        Clip{.name = animation.value("name", ""), .animation = static_cast<int>(clips.size())});
    for (auto& [node, track] : tracks) {
      track.node = node;
      clip.tracks.push_back(std::move(track));
    }
  }
  return clips;
}

}  // namespace rig::gltf
