#include "scene/animator.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <map>

#include "base/error.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/robots.hpp"
#include "scene/sweep.hpp"
#include "scene/tracks.hpp"

namespace scene {
namespace {

using Visit = std::function<void(const Channel&)>;

void visit_numbers(const Numbers& numbers, const Info& info, const Visit& visit) {
  using enum Channel::Kind;
  if (numbers.bare) return visit({turn, numbers.values, nullptr, &info});
  if (info.key == "rpy") return visit({rpy, numbers.values, nullptr, &info});
  if (numbers.least == 4) return visit({quaternion, numbers.values, nullptr, &info});
  if (numbers.form.starts_with("[x, y]") && info.unit.empty())
    return visit({direction, numbers.values, nullptr, &info});
  for (std::size_t i = 0; i < numbers.size; ++i) visit({number, {numbers.values[i]}, nullptr, &info});
}

void describe_shape(const Field& field, const Visit& visit, std::string& shape) {
  const Info& info = field.info;
  const auto inside = [&](std::size_t count, const auto& at) {
    shape += '[';
    for (std::size_t i = 0; i < count; ++i) describe_shape(at(i), visit, shape += ',');
    shape += ']';
  };
  const bool is_cyclic = info.key == "roll" || info.key == "swivel";
  if (double* const* number = std::get_if<double*>(&field.slot)) {
    visit({is_cyclic ? Channel::Kind::angle : Channel::Kind::number, {*number}, nullptr, &info});
  } else if (int* const* whole = std::get_if<int*>(&field.slot); whole && info.key != "bend") {
    visit({Channel::Kind::whole, {}, *whole, &info});
  } else if (const auto* numbers = std::get_if<Numbers>(&field.slot)) {
    visit_numbers(*numbers, info, visit);
  } else if (const auto* object = std::get_if<Object>(&field.slot)) {
    const Fields members = object->fields();
    inside(members.size(), [&](std::size_t i) { return members[i]; });
  } else if (const auto* list = std::get_if<List>(&field.slot)) {
    inside(list->size, list->at);
  } else if (const auto* optional = std::get_if<Optional>(&field.slot); optional && optional->present) {
    describe_shape(optional->open(), visit, shape);
  } else {
    shape += write_json(field);
  }
}

void write_rotation(const Channel& channel, const double* from, const double* to, double fraction) {
  const Vec3 a{from[0], from[1], from[2]};
  const Vec3 b{to[0], to[1], to[2]};
  glm::dvec4 result;
  if (channel.kind == Channel::Kind::direction) {
    const Vec3 turned = ik::turn_by(ik::turn_vector(ik::turn_between(a, b)) * fraction) * a;
    result = {turned, 0};
  } else if (channel.kind == Channel::Kind::turn) {
    const Quat mixed = glm::slerp(ik::turn_by(a * ik::radians(1)), ik::turn_by(b * ik::radians(1)), fraction);
    result = {ik::turn_vector(mixed) * ik::degrees(1), 0};
  } else if (channel.kind == Channel::Kind::rpy) {
    result = {to_rpy(glm::slerp(from_rpy({a}), from_rpy({b}), fraction)).degrees, 0};
  } else {
    const Quat mixed = glm::slerp(Quat(from[3], a), Quat(to[3], b), fraction);
    result = {mixed.x, mixed.y, mixed.z, mixed.w};
  }
  for (std::size_t i = 0; i < channel.size(); ++i) *channel.numbers[i] = result[static_cast<int>(i)];
}

void write_channel(const Channel& channel, const double* from, const double* to, double fraction) {
  using enum Channel::Kind;
  if (channel.kind == number) {
    *channel.numbers[0] = *from + (*to - *from) * fraction;
  } else if (channel.kind == whole) {
    *channel.whole = static_cast<int>(std::lround(*from + (*to - *from) * fraction));
  } else if (fraction == 0) {
    for (std::size_t i = 0; i < channel.size(); ++i) *channel.numbers[i] = from[i];
  } else if (channel.kind == angle) {
    *channel.numbers[0] = std::remainder(*from + std::remainder(*to - *from, 360) * fraction, 360);
  } else {
    write_rotation(channel, from, to, fraction);
  }
}

Effect effect_of(const World& world, const std::string& field) {
  static constexpr std::string_view goals[]{"target", "pole", "orientation", "aim", "rotation", "swivel"};
  static constexpr std::string_view settings[]{"target_weight",   "pole_weight", "weight",  "tolerance",
                                               "angle_tolerance", "iterations",  "soften",  "max_turn",
                                               "damping",         "step_size",   "stay",    "max_speed",
                                               "stay_pose",       "values",      "priority"};
  if (!is_of_world(field)) return Effect::look;
  if (is_within(field, "obstacles") || is_within(field, "props") || is_within(field, "bodies"))
    return Effect::settings;
  const auto inside = into_chain(world, field);
  const auto is_it = [&](std::string_view key) { return inside && is_within(inside->second, key); };
  if (is_it("target")) return Effect::goal;
  return std::ranges::any_of(goals, is_it) || std::ranges::any_of(settings, is_it) ? Effect::settings
                                                                                   : Effect::body;
}

Scene without_tracks(Scene scene) {
  scene.world.tracks.clear();
  scene.pointer.clear();
  return scene;
}

const FieldTrack* track_named(const World& world, std::string_view field) {
  const auto found = std::ranges::find(world.tracks, field, &FieldTrack::field);
  return found == world.tracks.end() || found->keys.empty() ? nullptr : &*found;
}

}  // namespace

std::string visit_channels(const Field& field, const Visit& visit) {
  std::string shape;
  describe_shape(field, visit, shape);
  return shape;
}

Animator::Curve Animator::read(Scene scene, const FieldTrack& track, std::size_t index) {
  Curve curve{track.field, effect_of(scene.world, track.field)};
  std::map<std::string, std::size_t> shapes;
  Field field = find_field(field_of(scene), track.field);
  const bool is_plain =
      std::holds_alternative<double*>(field.slot) || std::holds_alternative<Numbers>(field.slot);
  for (const auto& [time, value, ease] : track.keys) {
    read_json(field, value.json, fmt::format("tracks.{}.keys.{}.value", index, curve.keys.size()));
    if (!is_plain) field = find_field(field_of(scene), track.field);
    const std::size_t first = curve.numbers.size();
    const std::string shape = visit_channels(field, [&](const Channel& channel) {
      for (std::size_t i = 0; i < channel.size(); ++i) curve.numbers.push_back(channel.get(i));
    });
    const auto [known, is_new] = shapes.try_emplace(shape, shapes.size());
    if (is_new) curve.shapes.push_back(shape);
    if (is_new) curve.examples.push_back(value.json);
    if (!curve.keys.empty() && curve.keys.back().value.shape == known->second) {
      const double* numbers = curve.numbers.data();
      Sample& last = curve.keys.back().value;
      last.moves = !std::equal(numbers + last.first, numbers + first, numbers + first);
    }
    curve.keys.push_back({time, {known->second, first}, ease});
  }
  return curve;
}

Animator::Animator(const Scene& scene, std::span<const FieldTrack> tracks) {
  std::vector<Curve> curves;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    Curve curve = read(scene, tracks[i], i);
    if (curve.field != "time") curves.push_back(std::move(curve));
  }
  heads_.resize(curves.size());
  curves_ = std::make_shared<std::vector<Curve>>(std::move(curves));
}

Animator::Animator(const Scene& scene)
    : Animator(scene.world.tracks.empty() ? Scene() : without_tracks(scene), scene.world.tracks) {}

// Giving one field its shape can move another in memory, so that is done for all before any is pointed to.
void Animator::bind(Scene& scene) {
  const std::vector<Curve>& curves = *curves_;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const std::size_t shape = curves[c].keys[heads_[c].place->key].value.shape;
    const Field field = find_field(field_of(scene), curves[c].field);
    if (visit_channels(field, [](const Channel&) {}) != curves[c].shapes[shape])
      read_json(field, curves[c].examples[shape], curves[c].field);
  }
  for (std::size_t c = 0; c < curves.size(); ++c) {
    std::vector<Channel>& channels = heads_[c].channels;
    channels.clear();
    visit_channels(find_field(field_of(scene), curves[c].field),
                   [&](const Channel& channel) { channels.push_back(channel); });
  }
  bound_ = true;
}

Effect Animator::go_to(Scene& scene, double time) {
  const std::vector<Curve>& curves = *curves_;
  const double frame_time = frame_at(scene.world, time) / scene.world.rate;
  const auto write = [&](std::size_t c) {
    const auto [key, fraction] = *heads_[c].place;
    const double* from = curves[c].numbers.data() + curves[c].keys[key].value.first;
    const double* to = fraction > 0 ? curves[c].numbers.data() + curves[c].keys[key + 1].value.first : from;
    for (const Channel& channel : heads_[c].channels) {
      write_channel(channel, from, to, fraction);
      from += channel.size();
      to += channel.size();
    }
  };
  Effect effect = Effect::none;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const Curve& curve = curves[c];
    std::optional<base::TrackPlace>& last = heads_[c].place;
    base::TrackPlace place = locate(curve.keys, curve.effect == Effect::look ? time : frame_time);
    if (!curve.keys[place.key].value.moves) place.fraction = 0;
    if (last == place) continue;
    const bool reshaped = !last || curve.keys[last->key].value.shape != curve.keys[place.key].value.shape;
    last = place;
    effect = effect | curve.effect | (reshaped && curve.effect != Effect::look ? Effect::body : Effect::none);
    bound_ = bound_ && !reshaped;
    if (bound_) write(c);
  }
  if (bound_) return effect;
  bind(scene);
  for (std::size_t c = 0; c < curves.size(); ++c) write(c);
  return effect;
}

Scene animated(Scene scene) {
  Animator(scene).go_to(scene, scene.view.time);
  return scene;
}

base::Track<double> motion_times(const World& world) {
  base::Track<double> times;
  if (const FieldTrack* track = track_named(world, "time")) {
    for (const auto& [time, value, ease] : track->keys)
      times.push_back({time, number_in(value).value_or(0), ease});
    return times;
  }
  const FieldTrack* steps = track_named(world, "step");
  if (!steps) return times;
  constexpr double for_ever = 1 << 30;  // Seconds.
  times.push_back({});
  const auto go_on = [&](double until, const Value& step) {
    const auto [time, motion, ease] = times.back();
    times.push_back({until, motion + (step == Value() ? until - time : 0)});
  };
  for (std::size_t k = 1; k < steps->keys.size(); ++k) go_on(steps->keys[k].time, steps->keys[k - 1].value);
  go_on(for_ever, steps->keys.back().value);
  return times;
}

}  // namespace scene
