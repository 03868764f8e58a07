#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <map>
#include <utility>

#include "rig/import/fbx_curve.hpp"
#include "rig/import/fbx_parts.hpp"
#include "rig/import/fbx_transform.hpp"
#include "rig/import/resample.hpp"

namespace rig::fbx {
namespace {

/// A property as one layer animates it. An axis whose curve has no keys stays at its `still` value.
struct Curves {
  std::array<Curve, 3> axes;
  ik::Vec3 still{0};
};

struct Layer {
  enum Mode { replace, add, mix };
  Mode mode = replace;
  Curves weight;               ///< In percent, on the first axis.
  bool composes_turns = true;  ///< Or else it blends each Euler angle by itself.
  bool multiplies_scales = true;
};

struct LayerCurves {
  const Layer* layer = nullptr;
  Curves curves;
};

/// Of a model: for each channel, the layers that animate it, lowest first.
using Animation = std::array<std::vector<LayerCurves>, 3>;

/// What a curve node animates.
struct Target {
  const Object* object = nullptr;
  std::string_view property;
};
using Targets = std::multimap<const Object*, Target>;

struct Take {
  const Scene& scene;
  std::string_view name;
  double start = 0;     ///< Ticks.
  double duration = 0;  ///< Seconds.
  Allowance& allowance;
  std::vector<std::string>& warnings;
};

void warn_to_bake(const Take& take, std::string_view what) {
  take.warnings.push_back(
      fmt::format(R"(clip "{}" {}; bake the animation when you export it)", take.name, what));
}

ik::Vec3 evaluate(const Curves& curves, double time) {
  ik::Vec3 value = curves.still;
  for (int axis = 0; axis < 3; ++axis) {
    if (!curves.axes[axis].keys.empty()) value[axis] = evaluate(curves.axes[axis], time);
  }
  return value;
}

bool has_keys(const Curves& curves) {
  return std::ranges::any_of(curves.axes, [](const Curve& curve) { return !curve.keys.empty(); });
}

bool varies(const Curve& curve) {
  return std::ranges::any_of(curve.keys,
                             [&](const CurveKey& key) { return key.value != curve.keys[0].value; });
}

Curves read_curves(const Take& take, const Object& node, const std::array<std::string_view, 3>& axes,
                   const ik::Vec3& otherwise) {
  spend(take.allowance, 1 + node.links.size());
  Curves curves;
  for (int axis = 0; axis < 3; ++axis) {
    curves.still[axis] = number_property(node, axes[axis], otherwise[axis]);
    const auto link = std::ranges::find(node.links, axes[axis], &Link::property);
    if (link == node.links.end() || link->source->kind != "AnimationCurve") continue;
    curves.axes[axis] = read_curve(take.scene.file, *link->source->record, take.start, take.allowance);
    const Curve& curve = curves.axes[axis];
    if (curve.biased) warn_to_bake(take, "has tangents with an auto bias, which is ignored");
    if (!varies(curve)) continue;
    if ((curve.runs_before && curve.keys[0].time > 0) ||
        (curve.runs_after && curve.keys.back().time < take.duration))
      warn_to_bake(take, "has curves that repeat or run on past their keys, which are held instead");
  }
  return curves;
}

Layer read_layer(const Take& take, const Object& object, bool lowest) {
  Layer layer{.weight = {.still = ik::Vec3(number_property(object, "Weight", 100))},
              .composes_turns = integer_property(object, "RotationAccumulationMode") == 0,
              .multiplies_scales = integer_property(object, "ScaleAccumulationMode") == 0};
  const std::int64_t mode = integer_property(object, "BlendMode");
  if (!lowest && mode == 0) layer.mode = Layer::add;
  if (!lowest && mode == 2) layer.mode = Layer::mix;
  const auto link = std::ranges::find(object.links, "Weight", &Link::property);
  if (link != object.links.end())
    layer.weight = read_curves(take, *link->source, {"d|Weight", "d|Y", "d|Z"}, layer.weight.still);
  return layer;
}

ik::Vec3 signed_power(const ik::Vec3& base, double exponent) {
  const ik::Vec3 power = glm::pow(glm::abs(base), ik::Vec3(exponent));
  return exponent == 0 ? ik::Vec3(1) : glm::sign(base) * power;
}

ik::Vec3 lay_over(const ik::Vec3& below, const LayerCurves& above, Channel channel, const AxisOrder& order,
                  double time) {
  const Layer& layer = *above.layer;
  const ik::Vec3 value = evaluate(above.curves, time);
  if (layer.mode == Layer::replace) return value;
  const double weight = std::clamp(evaluate(layer.weight, time).x / 100, 0.0, 1.0);
  const double kept = layer.mode == Layer::add ? 1 : 1 - weight;
  if (channel == rotation && layer.composes_turns) {
    const ik::Quat lower = from_euler(below, order), upper = from_euler(value, order);
    return to_euler(layer.mode == Layer::add ? lower * glm::slerp(ik::no_turn, upper, weight)
                                             : glm::slerp(lower, upper, weight),
                    order);
  }
  if (channel == scaling && layer.multiplies_scales)
    return signed_power(below, kept) * signed_power(value, weight);
  return below * kept + value * weight;
}

/// The take's ends, and the times inside it at which one of these channels has a key.
std::vector<double> key_times(const Take& take, const Animation& animation,
                              std::span<const Channel> channels) {
  std::vector<double> times{0, take.duration};
  for (const Channel channel : channels) {
    for (const LayerCurves& part : animation[channel]) {
      for (const Curves* curves : {&part.curves, &part.layer->weight}) {
        for (const Curve& curve : curves->axes) {
          for (const CurveKey& key : curve.keys) {
            if (key.time > 0 && key.time < take.duration) times.push_back(key.time);
          }
        }
      }
    }
  }
  return times;
}

Track make_track(const Take& take, int node, const Animation& animation) {
  const Pivots pivots = read_pivots(*take.scene.models[node]);
  const Channels rest = read_channels(*take.scene.models[node]);
  const auto resampled = [&]<class Value>(Value ik::Transform::*part, const std::vector<Channel>& channels) {
    if (std::ranges::all_of(channels, [&](Channel channel) { return animation[channel].empty(); }))
      return base::Track<Value>();
    const auto motion = [&](double time) {
      Channels values = rest;
      for (const Channel channel : channels) {
        for (const LayerCurves& above : animation[channel])
          values[channel] = lay_over(values[channel], above, channel, pivots.order, time);
      }
      return local_transform(pivots, values).*part;
    };
    return resample<Value>(key_times(take, animation, channels), motion, take.allowance);
  };
  // Turning or scaling about a pivot moves the origin too.
  const bool pivoted = pivots.scaling_pivot != ik::Vec3(0) || pivots.scaling_offset != pivots.rotation_pivot;
  return {node,
          resampled(&ik::Transform::translation,
                    pivoted ? std::vector{translation, rotation, scaling} : std::vector{translation}),
          resampled(&ik::Transform::rotation, {rotation}), resampled(&ik::Transform::scale, {scaling})};
}

bool is_pivot(std::string_view name) {
  return name.starts_with("Geometric") || name.ends_with("Pivot") || name == "RotationOffset" ||
         name == "ScalingOffset" || name == "PreRotation" || name == "PostRotation";
}

/// The layers that play: all but the muted, or only those that are solo.
std::vector<const Object*> playing_layers(const Object& stack) {
  constexpr std::size_t max_layers = 256;
  std::vector<const Object*> layers = sources(stack, "AnimationLayer");
  if (layers.size() > max_layers) base::fail("a take has more than the limit of {} layers", max_layers);
  const auto solo = [](const Object* layer) { return integer_property(*layer, "Solo") != 0; };
  const bool any_solo = std::ranges::any_of(layers, solo);
  const Object* lowest = layers.empty() ? nullptr : layers[0];
  std::erase_if(layers, [&](const Object* layer) {
    return integer_property(*layer, "Mute") != 0 || (any_solo && layer != lowest && !solo(layer));
  });
  return layers;
}

bool is_range(double start, double stop) { return stop > start && stop - start < 1e19; }

/// The first and last tick: those that the take declares, or else those of its keys.
std::pair<double, double> read_range(const File& file, const Object& stack, Allowance& allowance) {
  for (const std::string kind : {"Local", "Reference"}) {
    const double start = number_property(stack, kind + "Start"), stop = number_property(stack, kind + "Stop");
    if (is_range(start, stop)) return {start, stop};
  }
  for (const Record& summary : child(file.top, "Takes").children) {
    const double start = number(child(summary, "LocalTime")), stop = number(child(summary, "LocalTime"), 1);
    if (text(summary) == stack.name && is_range(start, stop)) return {start, stop};
  }
  double first = std::numeric_limits<double>::infinity(), last = -first;
  for (const Object* layer : playing_layers(stack)) {
    for (const Object* node : sources(*layer, "AnimationCurveNode")) {
      spend(allowance, 1 + node->links.size());
      for (const Link& link : node->links) {
        const auto ticks = numbers(child(*link.source->record, "KeyTime"));
        if (ticks.empty()) continue;
        first = std::min(first, ticks.front());
        last = std::max(last, ticks.back());
      }
    }
  }
  return is_range(first, last) ? std::pair(first, last) : std::pair(0.0, 0.0);
}

/// None for a take with no keys on a transform or a blend shape, which exporters add unasked.
std::optional<Clip> read_take(const Take& take, const Object& stack, const Targets& targets) {
  const std::vector<const Object*> objects = playing_layers(stack);
  std::vector<Layer> layers(objects.size());
  std::map<int, Animation> animations;
  bool keyed = false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    layers[i] = read_layer(take, *objects[i], objects[i] == sources(stack, "AnimationLayer")[0]);
    for (const Object* node : sources(*objects[i], "AnimationCurveNode")) {
      for (auto [entry, end] = targets.equal_range(node); entry != end; ++entry) {
        spend(take.allowance, 1);
        const auto& [object, name] = entry->second;
        keyed |= name == "DeformPercent" && !node->links.empty();
        const auto place = take.scene.places.find(object);
        const auto channel = std::ranges::find(channel_names, name) - channel_names.begin();
        const bool moves = channel < std::ssize(channel_names);
        if (place == take.scene.places.end() || place->second == 0 || (!moves && !is_pivot(name))) continue;
        Curves curves = read_curves(take, *node, {"d|X", "d|Y", "d|Z"},
                                    vector_property(*object, name, channel == scaling));
        keyed |= has_keys(curves);
        if (moves) {
          std::vector<LayerCurves>& parts = animations[place->second][channel];
          if (parts.empty() || parts.back().layer != &layers[i])
            parts.push_back({&layers[i], std::move(curves)});
        } else if (std::ranges::any_of(curves.axes, varies)) {
          warn_to_bake(take,
                       fmt::format(R"(animates the {} of "{}", which stays still)", name, object->name));
        }
      }
    }
  }
  if (!keyed) return std::nullopt;
  Clip clip{std::string(take.name), take.duration};
  for (const auto& [node, animation] : animations) clip.tracks.push_back(make_track(take, node, animation));
  return clip;
}

}  // namespace

std::vector<Clip> read_takes(const Scene& scene, std::vector<std::string>& warnings) {
  Targets targets;
  for (const Object& object : scene.objects) {
    for (const Link& link : object.links) {
      if (link.source->kind == "AnimationCurveNode" && !link.property.empty())
        targets.emplace(link.source, Target{&object, link.property});
    }
  }
  std::vector<Clip> clips;
  Allowance allowance = key_allowance;
  for (const Object& stack : scene.objects) {
    if (stack.kind != "AnimationStack") continue;
    const auto [start, stop] = read_range(scene.file, stack, allowance);
    const Take take{scene,     stack.name, start, (stop - start) / ticks_per_second(scene.file),
                    allowance, warnings};
    if (std::optional<Clip> clip = read_take(take, stack, targets)) clips.push_back(std::move(*clip));
  }
  return clips;
}

}  // namespace rig::fbx
