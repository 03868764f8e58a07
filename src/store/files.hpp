#pragma once

#include <span>

#include "base/error.hpp"
#include "os/files.hpp"
#include "scene/scene.hpp"

namespace store {

using scene::Scene;

/// An override that names no field, or gives one a value that it cannot take.
struct BadOverride : base::Error {
  using base::Error::Error;
};

/// A scene from JSON, as it is written: see lesson/pages.hpp. A rig's path starts from `folder`. `overrides`
/// are PATH=VALUE, and in a lesson they belong to the open page.
Scene read_written(std::string_view json, const os::Path& folder = {},
                   std::span<const std::string> overrides = {});

/// `source` is a built-in name, a JSON file, an image or a recording that iklab wrote, a rig or a script.
/// Messages name it.
Scene open_written(const std::string& source, std::span<const std::string> overrides = {});

/// What one of those shows, completed.
Scene shown_of(Scene written);
Scene read_scene(std::string_view json, const os::Path& folder = {},
                 std::span<const std::string> overrides = {});
Scene open_scene(const std::string& source, std::span<const std::string> overrides = {});

/// A scene with nothing but a rig: a file, or `builtin_rig`.
Scene scene_of_rig(const std::string& file, std::span<const std::string> overrides = {});

/// A URDF with one chain, from its base to the link `tip`; with none, to the likeliest link.
Scene scene_of_robot(const std::string& file, const std::string& tip,
                     std::span<const std::string> overrides = {});

/// A scene with one chain, which a .lua file solves.
Scene scene_of_script(const std::string& file, std::span<const std::string> overrides = {});

/// A file, or `builtin_rig`.
std::shared_ptr<const rig::Rig> load_rig(const std::string& file);

/// Whether it has the extension of an image or a recording that can carry a scene.
bool is_image(const os::Path& path);

/// Empty if there is none. A lesson is found by the words of its name, whatever its number.
std::string built_in_name(const std::string& source);

/// Whether `source` means a built-in scene. A file of that name comes first.
bool is_built_in(const std::string& source);

/// Whether `source` is a file that saving may write back to.
bool is_scene_file(const std::string& source);

/// The JSON for a file at `destination`. Anything but a .json file carries its scripts' text.
std::string scene_text(Scene scene, const os::Path& destination);

/// The rig's path as a file at `destination` holds it.
std::string rig_path_from(const std::string& file, const os::Path& destination);

/// The JSON in an image or a recording. Throws base::Error if there is none.
std::string carried_json(const os::Path& image);

/// Before JSON is written over `file`: copies it beside itself if it has comments, and gives the copy's name.
std::optional<os::Path> keep_comments(const os::Path& file);

struct BuiltIn {
  std::string name;
  std::string title;
  std::string about;
  bool lesson = false;
  std::string part;
  std::string id;
  std::vector<std::string> asks;  ///< The ids of its exercises.
};

/// The demo, the gallery, then the lessons in order.
const std::vector<BuiltIn>& built_ins();

}  // namespace store
