#pragma once

// Finding, changing and checking the tracks of a scene.

#include <functional>

#include "scene/scene.hpp"

namespace scene {

/// Whether the field at that path decides motion.
bool is_of_world(std::string_view path);

/// Whether a path within a chain leads to one of the settings that can be pinned.
bool is_of_tuning(std::string_view path);

/// False for what must stay the same along the timeline, such as a name or the duration.
bool can_have_keys(const World& world, std::string_view path);

/// Whether anything but the motion depends on the time: a track, a pointer, or a note that comes and goes.
bool has_timeline(const Scene& scene);

/// Whether a track sets that key of the scene, such as "camera", or a part of it.
bool is_keyed(const World& world, std::string_view key);

/// Whether a key chooses the `script` solver.
bool may_become_scripted(const World& world);

/// The track that sets the field at `path`, a part of it, or something that it is a part of.
std::optional<std::size_t> track_for(const Scene& scene, std::string_view path);

/// Gives the field's track a key with the field's present value, and makes the track if need be.
void put_key(Scene& scene, std::string_view path, double time);

/// As `set_field`, for all times: a track on the field is dropped, and one on something larger gets the value
/// in every key.
void set_throughout(Scene& scene, std::string_view path, std::string_view value);

/// Drops the tracks of those keys of a chain, and returns their paths. `is_meant` is given a path within the
/// chain.
std::vector<std::string> drop_tracks(World& world, std::size_t chain,
                                     const std::function<bool(std::string_view)>& is_meant);

/// Removes those chains and their tracks. The other tracks then call their chains by name.
void erase_chains(World& world, const std::function<bool(const Chain&)>& goes);

/// The same for a note.
void erase_note(Scene& scene, std::size_t note);

/// From 0 to 1, as the note fades in and out.
double opacity_of(const Note& note, const Scene& scene);

/// `check` is given the scene, without tracks, at the time of each key. Throws base::Error naming the place.
void check_tracks(const Scene& scene, const std::function<void(Scene&)>& check);

}  // namespace scene
