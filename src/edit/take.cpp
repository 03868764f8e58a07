#include "edit/take.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "edit/thinning.hpp"
#include "scene/animator.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"
#include "scene/units.hpp"

namespace edit {
namespace {

/// Seconds. A pointer's moves do not come in step with the frames, and that jitter is no part of the motion.
constexpr double jitter = 0.05;

double to_millisecond(double seconds) { return std::round(1000 * seconds) / 1000; }

/// To a thousandth of its slack or finer, so that a file is easy to read.
double tidied(double value, double slack) {
  const double scale = std::pow(10, std::ceil(-std::log10(slack)) + 1);
  return std::round(value * scale) / scale;
}

/// Without what follows from the rest, or is recorded apart.
Scene comparable(Scene scene) {
  scene.view.time = 0;
  scene.view.paused = false;
  scene.lesson.reset();
  for (Chain& chain : scene.world.chains) chain.start.reset();
  for (scene::Body& body : scene.world.bodies) body.start.reset();
  return scene;
}

/// The number in units of what thinning may lose of it: about a pixel. `size` is the width of the view.
double in_slack(const scene::Channel& channel, std::size_t i, double size) {
  const scene::Info& info = *channel.info;
  const double value = channel.get(i);
  if (channel.whole) return value / 0.75;
  if (info.slider && info.unit != "°" && value >= info.slider->min && value <= info.slider->max)
    return scene::slider_fraction(info, value) / 0.012;
  return value / (info.unit == "m" ? 0.002 * size : info.unit == "°" ? 0.5 : 0.005);
}

bool stands(Scene scene) {
  try {
    complete(scene);
    return true;
  } catch (const base::Error&) {
    return false;
  }
}

}  // namespace

Take::Take(const Scene& scene, const Frame* frame)
    : first_(comparable(scene)), last_(first_), starts_(scene.world) {
  for (std::size_t i = 0; frame && frame->index > 0 && i < starts_.chains.size(); ++i)
    keep_pose(starts_, *frame, i, 0);
  for (std::size_t i = 0; frame && frame->index > 0 && i < starts_.bodies.size(); ++i)
    keep_gait(starts_, *frame, i, 0);
  moments_.push_back({0, scene.view.time});
}

void Take::sample(const Scene& scene, const std::optional<scene::Pointer>& pointer) {
  const double time = to_millisecond(seconds_);
  if (time <= moments_.back().time) return;
  Moment& moment = moments_.emplace_back(Moment{time, scene.view.time});
  if (Scene now = comparable(scene); now != last_) {
    moment.changes = difference(last_, now);
    // A drag holds a target, and leaves its motion alone.
    for (auto& [path, value] : moment.changes) {
      const auto before = into_chain(last_.world, path);
      const auto after = into_chain(now.world, path);
      if (!before || !after || after->second != "target" ||
          last_.world.chains[before->first].target.motion != now.world.chains[after->first].target.motion)
        continue;
      value = write_json(find_field(field_of(now), path += ".held"));
    }
    last_ = std::move(now);
  }
  if (pointer) pointer_.push_back({time, *pointer});
}

std::vector<std::string> Take::changed_paths() const {
  std::vector<std::string> paths;
  for (const Moment& moment : moments_) {
    for (const auto& change : moment.changes) {
      std::string path = change.first;
      for (const char* whole : {"camera", "step"}) {
        if (scene::is_within(path, whole)) path = whole;
      }
      if (std::ranges::any_of(paths, [&](const std::string& known) { return scene::is_within(path, known); }))
        continue;
      std::erase_if(paths, [&](const std::string& known) { return scene::is_within(known, path); });
      paths.push_back(path);
    }
  }
  return paths;
}

/// Throws base::Error if the field is not there all the time.
scene::FieldTrack Take::track_of(const std::string& path, double size) const {
  Scene scene = first_;
  std::vector<Sample> samples;
  std::vector<std::string> values;
  std::map<std::string, std::size_t> shapes;
  for (const Moment& moment : moments_) {
    bool changed = samples.empty();
    for (const auto& [part, value] : moment.changes) {
      if (!scene::is_within(part, path)) continue;
      set_field(scene, part, value);
      changed = true;
    }
    if (!changed) {
      samples.push_back({moment.time, samples.back().shape, samples.back().numbers});
      values.push_back(values.back());
      continue;
    }
    Sample& sample = samples.emplace_back(Sample{moment.time});
    const scene::Field field = find_field(field_of(scene), path);
    const std::string shape = visit_channels(field, [&](const scene::Channel& channel) {
      for (std::size_t i = 0; i < channel.size(); ++i) {
        if (!channel.whole && !channel.info->slider)
          *channel.numbers[i] = tidied(channel.get(i), 0.001 * std::min(size, 1.0));
        sample.numbers.push_back(in_slack(channel, i, size));
      }
    });
    sample.shape = shapes.try_emplace(shape, shapes.size()).first->second;
    values.push_back(scene::compact(write_json(field)));
  }
  scene::FieldTrack track{path};
  for (const auto& [time, sample, ease] : thin(samples, jitter))
    track.keys.push_back({time, {values[sample]}, ease});
  return track;
}

scene::FieldTrack Take::time_track() const {
  constexpr double slack = 0.002;  // Seconds.
  std::vector<Sample> samples;
  samples.reserve(moments_.size());
  for (const Moment& moment : moments_) samples.push_back({moment.time, 0, {moment.motion_time / slack}});
  scene::FieldTrack track{"time"};
  for (const auto& [time, sample, ease] : thin(samples))
    track.keys.push_back(
        {time, {scene::as_json(fmt::format("{}", to_millisecond(moments_[sample].motion_time)))}, ease});
  return track;
}

base::Track<scene::Pointer> Take::pointer_track(double size) const {
  const double slack = 0.004 * size;
  base::Track<scene::Pointer> keys;
  for (std::size_t first = 0, end = 0; first < pointer_.size(); first = end) {
    const scene::Pointer& kind = pointer_[first].value;
    std::vector<Sample> samples;
    for (;
         end < pointer_.size() && pointer_[end].value.on == kind.on && pointer_[end].value.down == kind.down;
         ++end) {
      const Vec3 at = pointer_[end].value.at / slack;
      samples.push_back({pointer_[end].time, 0, {at.x, at.y, at.z}});
    }
    // A control that was only crossed is left out.
    constexpr double shortest_visit = 0.25;  // Seconds.
    const bool then_pressed = end < pointer_.size() && pointer_[end].value.on == kind.on;
    if (!kind.on.empty() && !kind.down && !then_pressed &&
        samples.back().time - samples[0].time < shortest_visit &&
        (keys.empty() || keys.back().value.on != kind.on))
      continue;
    base::Track<std::size_t> kept = thin(samples, jitter);
    if (kept.back().value + 1 < samples.size()) kept.push_back({samples.back().time, samples.size() - 1});
    for (const auto& [time, sample, ease] : kept) {
      scene::Pointer pointer = pointer_[first + sample].value;
      for (int axis = 0; axis < 3; ++axis) pointer.at[axis] = tidied(pointer.at[axis], slack);
      keys.push_back({time, pointer, ease});
    }
  }
  return keys;
}

std::vector<std::string> Take::write_into(Scene& scene) const {
  World& world = scene.world;
  const double size = std::max(first_.view.camera->span[0], first_.view.camera->span[1]);
  world.duration = std::clamp(std::ceil(10 * seconds_) / 10, 0.1, 600.0);
  scene.view.time = 0;
  scene.view.paused = false;
  for (Chain& chain : world.chains) {
    const auto before = find_named(starts_.chains, chain.name);
    const bool fits = before && bone_count(starts_, starts_.chains[*before]) == bone_count(world, chain);
    chain.start = fits ? starts_.chains[*before].start : std::nullopt;
  }
  for (scene::Body& body : world.bodies) {
    const auto before = find_named(starts_.bodies, body.name);
    body.start = before ? starts_.bodies[*before].start : std::nullopt;
  }

  std::vector<std::string> left_out;
  for (const std::string& path : changed_paths()) {
    try {
      world.tracks.push_back(track_of(path, size));
      if (stands(scene)) continue;
      world.tracks.pop_back();
    } catch (const base::Error&) {  // NOLINT(bugprone-empty-catch): it is named below.
    }
    left_out.push_back(path);
  }
  const bool runs_evenly = std::ranges::all_of(
      moments_, [](const Moment& moment) { return std::abs(moment.motion_time - moment.time) < 0.002; });
  if (!runs_evenly || is_keyed(world, "step")) world.tracks.push_back(time_track());
  scene.pointer = pointer_track(size);
  return left_out;
}

}  // namespace edit
