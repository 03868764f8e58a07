// The channels of a clip that iklab does not play, such as a morph target's weights.

#include <algorithm>

#include "bake/glb.hpp"
#include "base/error.hpp"
#include "rig/import/gltf_document.hpp"

namespace bake {
namespace {

/// A sampler's numbers at each of `times`.
std::vector<float> resampled(const rig::gltf::Document& source, const Json& sampler, std::size_t width,
                             std::span<const double> times) {
  const std::vector<double> keys = read_accessor(source, sampler.at("input"), 1);
  const std::vector<double> numbers = read_accessor(source, sampler.at("output"), width);
  const std::string kind = sampler.value("interpolation", "LINEAR");
  // A cubic key is the slopes in, the values and the slopes out.
  const std::size_t parts = kind == "CUBICSPLINE" ? 3 : 1;
  const std::size_t size = numbers.size() / keys.size() / parts;
  if (size == 0) base::fail("a clip has fewer values than times");
  std::vector<float> values;
  for (const double time : times) {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(keys, time) - keys.begin());
    const std::size_t a = std::max<std::size_t>(after, 1) - 1;
    const std::size_t b = std::min(after, keys.size() - 1);
    const double span = keys[b] - keys[a];
    const double t = span > 0 && kind != "STEP" ? (time - keys[a]) / span : 0;
    const double s = 1 - t;
    for (std::size_t i = 0; i < size; ++i) {
      const auto at = [&](std::size_t key, std::size_t part) {
        return numbers[(key * parts + part) * size + i];
      };
      values.push_back(static_cast<float>(parts == 1
                                              ? s * at(a, 0) + t * at(b, 0)
                                              : s * s * ((1 + 2 * t) * at(a, 1) + t * span * at(a, 2)) +
                                                    t * t * ((1 + 2 * s) * at(b, 1) - s * span * at(b, 0))));
    }
  }
  return values;
}

}  // namespace

void add_other_channels(Glb& glb, std::size_t animation, std::span<const double> times,
                        std::span<const double> source_times) {
  const rig::gltf::Document source{glb.json, {glb.buffer}};
  const Json& from = source.json["animations"][animation];
  for (const Json& channel : rig::gltf::list(from, "channels")) {
    const std::string path = channel.at("target").at("path");
    if (path == "translation" || path == "rotation" || path == "scale") continue;
    const Json& sampler = from.at("samplers").at(channel.at("sampler").get<std::size_t>());
    std::size_t width = 1;
    while (width < 4 &&
           item(source, "accessors", sampler.at("output")).at("type") != rig::gltf::accessor_type(width))
      ++width;
    const std::size_t input = add_accessor(glb, std::vector<float>(times.begin(), times.end()), 1);
    const std::size_t output = add_accessor(glb, resampled(source, sampler, width, source_times), width);
    Json& baked = glb.json["animations"].back();
    baked["channels"].push_back({{"sampler", baked["samplers"].size()}, {"target", channel["target"]}});
    baked["samplers"].push_back(
        {{"input", input},
         {"output", output},
         {"interpolation", sampler.value("interpolation", "") == "STEP" ? "STEP" : "LINEAR"}});
  }
}

}  // namespace bake
