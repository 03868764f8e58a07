#include "scene/tracks.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "scene/animator.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"

namespace scene {
namespace {

bool is_within_any(std::string_view path, std::initializer_list<std::string_view> outers) {
  return std::ranges::any_of(outers, [&](std::string_view outer) { return is_within(path, outer); });
}

/// Only the fields: looking for one may create it.
Scene trial_of(const Scene& scene) {
  Scene trial = scene;
  trial.world.tracks.clear();
  trial.pointer.clear();
  trial.lesson.reset();
  trial.sweep.reset();
  return trial;
}

/// Empty for a path that leads nowhere.
std::string place_of(Scene trial, std::string_view path) {
  try {
    return canonical_path(field_of(trial), path);
  } catch (const base::Error&) {
    return "";
  }
}

/// Of canonical paths. Two motions of one target are in the same place.
bool overlap(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return false;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const std::size_t part = a.substr(0, same).rfind('.') + 1;
  const auto key = [&](std::string_view path) { return path.substr(part, path.find('.', part) - part); };
  return is_within(a, b) || is_within(b, a) ||
         (key(a).starts_with(motion_mark) && key(b).starts_with(motion_mark) && key(a) != key(b));
}

std::string value_of(Scene& scene, std::string_view path) {
  return compact(write_json(find_field(field_of(scene), path)));
}

void check_track(const Scene& trial, const FieldTrack& track, std::size_t index,
                 std::vector<std::string>& places) {
  try {
    Scene copy = trial;
    places.push_back(canonical_path(field_of(copy), track.field));
    if (!can_have_keys(trial.world, track.field))
      base::fail("\"{}\" cannot have keys: it must stay the same along the timeline", track.field);
    for (std::size_t other = 0; other < index; ++other) {
      if (overlap(places[other], places[index]))
        base::fail("tracks.{} sets \"{}\" already", other, track.field);
    }
  } catch (const base::Error& error) {
    for (const Chain& chain : trial.world.chains) {
      for (const std::string& whole :
           {"chains." + track.field, fmt::format("chains.{}.{}", chain.name, track.field)}) {
        if (places.size() == index && !place_of(trial, whole).empty())
          base::fail(R"(tracks.{}.field: the scene has no "{}"; did you mean "{}"?)", index, track.field,
                     whole);
      }
    }
    base::fail("tracks.{}.field: {}", index, error.what());
  }
  if (track.keys.empty()) base::fail("tracks.{}.keys: needs at least one key", index);
  check_in_order(fmt::format("tracks.{}.keys", index), track.keys);
}

std::vector<std::size_t> bone_counts(const World& world) {
  std::vector<std::size_t> counts;
  counts.reserve(world.chains.size());
  for (const Chain& chain : world.chains) counts.push_back(bone_count(world, chain));
  return counts;
}

}  // namespace

bool is_of_world(std::string_view path) {
  return is_within_any(path, {"duration", "rate", "rig", "chains", "bodies", "obstacles", "props", "ground",
                              "trail", "ghosts", "ghost_gap"});
}

bool is_of_tuning(std::string_view path) {
  Chain chain;
  const Field pinned = std::get<Optional>(find_field(field_of(chain), "pinned").slot).open();
  return std::ranges::any_of(std::get<Object>(pinned.slot).fields(),
                             [&](const Field& row) { return is_within(path, row.info.key); });
}

bool can_have_keys(const World& world, std::string_view path) {
  if (const auto inside = into_chain(world, path))
    return !is_within_any(inside->second, {"name", "root", "tip", "attach", "script", "pinned", "start"});
  if (is_within_any(path, {"bodies", "props"}))
    return std::ranges::count(path, '.') > 1 && !path.ends_with(".name") && !path.ends_with(".start");
  return path != "rig" && path != "style" &&
         !is_within_any(
             path, {"version", "maths", "duration", "rate", "chains", "tracks", "pointer", "paused", "sweep",
                    "figure", "controls", "lesson", "checksum", "rig.file", "rig.clip_file", "style.font"});
}

bool has_timeline(const Scene& scene) {
  return !scene.world.tracks.empty() || !scene.pointer.empty() ||
         std::ranges::any_of(scene.notes, is_timed_note);
}

bool is_keyed(const World& world, std::string_view key) {
  return std::ranges::any_of(world.tracks,
                             [&](const FieldTrack& track) { return is_within(track.field, key); });
}

bool may_become_scripted(const World& world) {
  return std::ranges::any_of(world.tracks, [](const FieldTrack& track) {
    return track.field.ends_with(".solver") &&
           std::ranges::count(track.keys, Value{quote("script")}, &base::Keyframe<Value>::value) > 0;
  });
}

std::optional<std::size_t> track_for(const Scene& scene, std::string_view path) {
  if (scene.world.tracks.empty()) return std::nullopt;
  const Scene trial = trial_of(scene);
  const std::string place = place_of(trial, path);
  for (std::size_t i = 0; i < scene.world.tracks.size(); ++i) {
    if (overlap(place, place_of(trial, scene.world.tracks[i].field))) return i;
  }
  return std::nullopt;
}

void put_key(Scene& scene, std::string_view path, double time) {
  World& world = scene.world;
  const auto known = track_for(scene, path);
  FieldTrack& track = known ? world.tracks[*known] : world.tracks.emplace_back(FieldTrack{std::string(path)});
  key_near(track.keys, frame_at(world, time) / world.rate, 0.51 / world.rate, Value()).value = {
      value_of(scene, track.field)};
}

void set_throughout(Scene& scene, std::string_view path, std::string_view value) {
  std::vector<FieldTrack>& tracks = scene.world.tracks;
  if (!tracks.empty() && path != "time") {
    const Scene trial = trial_of(scene);
    const std::string place = place_of(trial, path);
    for (std::size_t i = tracks.size(); i-- > 0;) {
      const std::string keyed = place_of(trial, tracks[i].field);
      if (!overlap(place, keyed)) continue;
      if (place == keyed || !is_within(place, keyed)) {
        tracks.erase(tracks.begin() + static_cast<std::ptrdiff_t>(i));
        continue;
      }
      Scene each = trial;
      for (auto& key : tracks[i].keys) {
        if (key.value == Value()) continue;
        set_field(each, tracks[i].field, key.value.json);
        set_field(each, path, value);
        key.value = {value_of(each, tracks[i].field)};
      }
    }
  }
  set_field(scene, path, value);
}

std::vector<std::string> drop_tracks(World& world, std::size_t chain,
                                     const std::function<bool(std::string_view)>& is_meant) {
  std::vector<std::string> dropped;
  std::erase_if(world.tracks, [&](const FieldTrack& track) {
    const auto inside = into_chain(world, track.field);
    const bool goes = inside && inside->first == chain && is_meant(inside->second);
    if (goes) dropped.push_back(track.field);
    return goes;
  });
  return dropped;
}

void erase_chains(World& world, const std::function<bool(const Chain&)>& goes) {
  std::vector<std::string>
      names;  // In paths, as they will be. A name that looks like an index cannot stand there.
  for (std::size_t kept = 0; const Chain& chain : world.chains) {
    const bool is_number = chain.name.find_first_not_of("0123456789") == std::string::npos;
    names.push_back(goes(chain) ? "" : is_number ? std::to_string(kept) : chain.name);
    kept += !names.back().empty();
  }
  for (FieldTrack& track : world.tracks) {
    if (const auto inside = into_chain(world, track.field))
      track.field = names[inside->first].empty()
                        ? ""
                        : fmt::format("chains.{}.{}", names[inside->first], inside->second);
  }
  std::erase_if(world.tracks, [](const FieldTrack& track) { return track.field.empty(); });
  std::erase_if(world.chains, goes);
}

void erase_note(Scene& scene, std::size_t note) {
  constexpr std::string_view notes = "notes.";
  scene.notes.erase(scene.notes.begin() + static_cast<std::ptrdiff_t>(note));
  for (FieldTrack& track : scene.world.tracks) {
    if (!track.field.starts_with(notes)) continue;
    char* rest = nullptr;
    const std::size_t index = std::strtoul(track.field.c_str() + notes.size(), &rest, 10);
    track.field = index == note ? "" : fmt::format("{}{}{}", notes, index - (index > note), rest);
  }
  std::erase_if(scene.world.tracks, [](const FieldTrack& track) { return track.field.empty(); });
}

double opacity_of(const Note& note, const Scene& scene) {
  constexpr double longest_fade = 0.2;  // Seconds.
  const double time = scene.view.time;
  const double from = note.from.value_or(0);
  const double until = note.until.value_or(HUGE_VAL);
  if (time < from || time >= until) return 0;
  const double fade = std::min(longest_fade, (until - from) / 2);
  return std::min(
      {1.0, from > 0 ? (time - from) / fade : 1, until < scene.world.duration ? (until - time) / fade : 1});
}

void check_tracks(const Scene& scene, const std::function<void(Scene&)>& check) {
  const std::vector<FieldTrack>& tracks = scene.world.tracks;
  std::size_t count = scene.pointer.size();
  for (const FieldTrack& track : tracks) count += track.keys.size();
  if (count > max_keys) base::fail("tracks: {} keys are more than the limit of {}", count, max_keys);
  check_in_order("pointer", scene.pointer);
  if (tracks.empty()) return;

  Scene trial = trial_of(scene);
  std::vector<std::string> places;
  for (std::size_t i = 0; i < tracks.size(); ++i) check_track(trial, tracks[i], i, places);
  Animator animator(trial, tracks);
  std::map<int, std::pair<std::size_t, std::size_t>>
      moments;  // A track and a key for each frame that has one.
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    for (std::size_t k = 0; k < tracks[i].keys.size(); ++k)
      moments.try_emplace(static_cast<int>(std::ceil(tracks[i].keys[k].time * scene.world.rate - 1e-6)), i,
                          k);
  }
  const std::vector<std::size_t> bones = bone_counts(scene.world);
  for (const auto& [frame, key] : moments) {
    const double time = std::max(frame / scene.world.rate, tracks[key.first].keys[key.second].time);
    try {
      animator.go_to(trial, time);
      Scene moment = trial;
      check(moment);
      if (bone_counts(moment.world) != bones) base::fail("a track cannot change the number of bones");
    } catch (const base::Error& error) {
      base::fail("tracks.{}.keys.{}: at {:g} s, {}", key.first, key.second, time, error.what());
    }
  }
}

}  // namespace scene
