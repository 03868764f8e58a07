#include "edit/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/controls.hpp"
#include "lesson/stepping.hpp"
#include "scene/animator.hpp"
#include "scene/json.hpp"
#include "scene/tracks.hpp"

namespace edit {
namespace {

constexpr double longest_timeline = 600;

double present(const Scene& scene) { return frame_at(scene.world, scene.view.time) / scene.world.rate; }

double motion_time_at(const World& world, double time) {
  const base::Track<double> times = motion_times(world);
  return times.empty() ? time : value_at(times, time);
}

scene::Value seconds_value(double seconds) {
  return {scene::as_json(fmt::format("{}", std::round(1e6 * seconds) / 1e6))};
}

/// Gives the motion's time a track of its own, so that it keeps its place when keys are moved.
scene::FieldTrack& time_track(World& world) {
  if (const auto found = std::ranges::find(world.tracks, "time", &scene::FieldTrack::field);
      found != world.tracks.end())
    return *found;
  scene::FieldTrack track{"time", {{0, seconds_value(0)}}};
  for (const auto& key : motion_times(world)) {
    if (key.time > 0 && key.time < world.duration) track.keys.push_back({key.time, seconds_value(key.value)});
  }
  track.keys.push_back({world.duration, seconds_value(motion_time_at(world, world.duration))});
  return world.tracks.emplace_back(std::move(track));
}

/// `keys` gets one at `time`, with that value and the ease of the span that it is in.
template <class T>
void split(base::Track<T>& keys, double time, const T& value) {
  const base::Ease ease = keys[locate(keys, time).key].ease;
  auto& key = key_near(keys, time, 1e-9, value);
  key.ease = ease;
}

/// Gives every track a key at the present time, which changes nothing.
void split_all(Scene& scene) {
  const double time = present(scene);
  const scene::Value motion = seconds_value(motion_time_at(scene.world, time));
  for (scene::FieldTrack& track : scene.world.tracks)
    split(track.keys, time,
          track.field == "time"
              ? motion
              : scene::Value{scene::compact(write_json(find_field(field_of(scene), track.field)))});
  if (!scene.pointer.empty())
    split(scene.pointer, time,
          value_at(scene.pointer, time, [](scene::Pointer from, const auto& to, double fraction) {
            if (from.on == to.on) from.at += (to.at - from.at) * fraction;
            return from;
          }));
}

/// Moves every key, note and starting pose to `to(time)`.
template <class To>
void move_times(Scene& scene, const To& to) {
  const auto move = [&](double& time) {
    time = std::clamp(std::round(1e6 * to(time)) / 1e6, 0.0, longest_timeline);
  };
  if (to(scene.world.duration) > longest_timeline)
    base::fail("A timeline lasts at most {} s.", longest_timeline);
  for (scene::FieldTrack& track : scene.world.tracks) {
    for (auto& key : track.keys) move(key.time);
  }
  for (auto& key : scene.pointer) move(key.time);
  for (scene::Note& note : scene.notes) {
    if (note.from) move(*note.from);
    if (note.until) move(*note.until);
  }
  for (Chain& chain : scene.world.chains) {
    if (chain.start) move(chain.start->time);
  }
  for (scene::Body& body : scene.world.bodies) {
    if (body.start) move(body.start->time);
  }
  move(scene.world.duration);
  move(scene.view.time);
}

template <class Goes>
void erase_keys(Scene& scene, const Goes& goes) {
  for (scene::FieldTrack& track : scene.world.tracks)
    std::erase_if(track.keys, [&](const auto& key) { return goes(key.time); });
  std::erase_if(scene.pointer, [&](const auto& key) { return goes(key.time); });
}

template <class Goes>
void erase_timed_notes(Scene& scene, const Goes& goes) {
  for (std::size_t i = scene.notes.size(); i-- > 0;) {
    if (is_timed_note(scene.notes[i]) && goes(scene.notes[i])) erase_note(scene, i);
  }
}

void bind_members(const scene::Field& field, const BoundControl& whole, std::vector<BoundControl>& controls) {
  controls.push_back({field.address, field.info.key, whole.path, whole.track});
  const auto* optional = std::get_if<scene::Optional>(&field.slot);
  if (optional && !optional->present) return;
  const scene::Field value = optional ? optional->open() : field;
  if (const auto* object = std::get_if<scene::Object>(&value.slot)) {
    for (const scene::Field& member : object->fields()) bind_members(member, whole, controls);
  }
}

void start_take(Session& session) {
  drop_timeline(session.scene());
  session.open.document.settle();
  session.open.take.emplace(session.scene(), in_step(session) ? &session.open.shot->frame : nullptr);
  session.notice = {};
  // The panels are to be used, and the Figure tab would hide them.
  if (session.open.tab == Tab::figure) session.open.tab = Tab::controls;
}

}  // namespace

bool in_stepper(const Scene& scene) { return scene.view.step && !is_keyed(scene.world, "step"); }

void cut_before(Session& session) {
  Scene& scene = session.scene();
  const double time = present(scene);
  for (std::size_t i = 0; in_step(session) && i < scene.world.chains.size(); ++i)
    keep_pose(scene.world, session.open.shot->frame, i, time);
  for (std::size_t i = 0; in_step(session) && i < scene.world.bodies.size(); ++i)
    keep_gait(scene.world, session.open.shot->frame, i, time);
  time_track(scene.world);
  split_all(scene);
  erase_keys(scene, [&](double key) { return key < time - 1e-9; });
  erase_timed_notes(scene, [&](const scene::Note& note) { return note.until && *note.until <= time; });
  move_times(scene, [&](double old) { return old - time; });
  scene.view.time = 0;
}

void cut_after(Scene& scene) {
  const double time = present(scene);
  split_all(scene);
  erase_keys(scene, [&](double key) { return key > time + 1e-9; });
  erase_timed_notes(scene, [&](const scene::Note& note) { return note.from >= time; });
  scene.world.duration = std::round(1e6 * (time + 1 / scene.world.rate)) / 1e6;
}

void retime(Scene& scene, double factor) {
  time_track(scene.world);
  move_times(scene, [&](double old) { return old * factor; });
}

void insert_steps(Session& session) {
  constexpr double seconds_a_step = 0.5;
  constexpr std::size_t most_steps = 24;
  Scene& scene = session.scene();
  const play::ChainFrame* state = stepped_state(session);
  if (!state) return;
  std::vector<int> stops = lesson::stops(state->trace, session.stride);
  stops.resize(std::min(stops.size(), most_steps));
  const double time = present(scene);
  const double length = seconds_a_step * static_cast<double>(stops.size() + 1);
  time_track(scene.world);
  split_all(scene);
  move_times(scene, [&](double old) { return old < time - 1e-9 ? old : old + length; });
  scene.view.time = time;
  // Each track waits, with the value that it has now.
  const auto wait = [&](auto& keys) {
    const auto after = std::ranges::find_if(keys, [&](const auto& key) { return key.time > time; });
    if (after != keys.end()) keys.insert(after, {time, after->value});
  };
  for (scene::FieldTrack& track : scene.world.tracks) wait(track.keys);
  wait(scene.pointer);

  scene::FieldTrack steps{"step"};
  if (time > 0) steps.keys.emplace_back();
  for (std::size_t i = 0; i < stops.size(); ++i) {
    scene.view.step->index = stops[i];
    steps.keys.push_back({time + seconds_a_step * static_cast<double>(i),
                          {scene::compact(write_json(find_field(field_of(scene), "step")))},
                          base::Ease::hold});
  }
  steps.keys.push_back({time + length});
  scene.world.tracks.push_back(std::move(steps));
  session.open.step_clock.reset();
  notify(session,
         fmt::format("The timeline now holds still for {:g} s, and steps through this solve.", length));
}

std::size_t add_caption(Scene& scene) {
  constexpr double usual_length = 3;  // Seconds.
  const double from = std::floor(10 * scene.view.time + 1e-6) / 10;
  double until = std::min(from + usual_length, scene.world.duration);
  for (scene::Note& other : scene.notes) {
    if (other.type != scene::NoteType::caption || !is_timed_note(other)) continue;
    if (other.from > from) until = std::min(until, *other.from);
    if (other.from.value_or(0) < from && other.until > from) other.until = from;
  }
  scene.notes.push_back(
      {.type = scene::NoteType::caption, .text = "Caption", .from = from, .until = std::max(from, until)});
  return scene.notes.size() - 1;
}

void remove_selected(Session& session) {
  Scene& scene = session.scene();
  const auto [row, track, index] = *std::exchange(session.open.selected_key, std::nullopt);
  const auto erase = [at = index](auto& items) {
    if (at < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(at));
  };
  if (row == KeyRow::notes && index < scene.notes.size()) erase_note(scene, index);
  if (row == KeyRow::pointer) erase(scene.pointer);
  if (row == KeyRow::track && track < scene.world.tracks.size()) erase(scene.world.tracks[track].keys);
  std::erase_if(scene.world.tracks, [](const scene::FieldTrack& each) { return each.keys.empty(); });
}

void drop_timeline(Scene& scene) {
  scene.view.time = std::min(motion_time_at(scene.world, scene.view.time), longest_timeline);
  if (is_keyed(scene.world, "step")) scene.view.step.reset();
  scene.world.tracks.clear();
  scene.pointer.clear();
  erase_timed_notes(scene, [](const scene::Note&) { return true; });
}

void begin_take(Session& session) {
  if (!has_timeline(session.scene())) return start_take(session);
  ask(session, {"Replace the timeline?",
                "A take replaces this scene's keys and timed captions. Undo brings them back.",
                {{"Replace", [](Session& s) { attempt(s, [&] { start_take(s); }); }}, {"Cancel"}}});
}

void end_take(Session& session) {
  const Take take = *std::exchange(session.open.take, std::nullopt);
  Scene& scene = session.scene();
  session.open.step_clock.reset();
  scene.world.tracks.clear();  // A control may have been keyed, or an undo may have brought tracks back.
  const std::vector<std::string> left_out = take.write_into(scene);
  scene.show.pointer = session.preferences.draw_pointer;
  session.open.document.settle();
  session.open.document.follow_tracks();
  request_capture(session, Capture::lap);
  std::vector<std::string>& notes = session.capture_request->notes;
  notes.emplace_back(
      "The take is in the strip below: trim it, add captions, and press F9 to record it again.");
  for (const std::string& path : left_out)
    notes.push_back(fmt::format("{} cannot have keys, so it is as you left it from the start.", path));
}

void bind_controls(Session& session) {
  Scene& scene = session.scene();
  std::vector<BoundControl>& controls = session.open.bound_controls;
  controls.clear();
  for (std::size_t i = 0; i < scene.world.tracks.size(); ++i) {
    const std::string& path = scene.world.tracks[i].field;
    bind_members(find_field(field_of(scene), path), {.path = path, .track = i}, controls);
  }
  const std::size_t key = scene.pointer.empty() ? 0 : locate(scene.pointer, scene.view.time).key;
  for (std::size_t k = key; k < std::min(key + 2, scene.pointer.size()); ++k) {
    const std::string& path = scene.pointer[k].value.on;
    if (!path.empty() && has_field(scene, path))
      bind_members(find_field(field_of(scene), path), {.path = path}, controls);
  }
}

}  // namespace edit
