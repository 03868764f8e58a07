#pragma once

#include <cstdint>
#include <functional>

#include "base/job.hpp"
#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace edit {

struct Session;

/// Changes whenever a file does. 0 for a source that is no file, or is gone.
using Stamp = std::int64_t;

/// Where scenes are kept: all that editing knows about files. Failures throw base::Error.
struct Storage {
  /// These two deal in scenes as they are written: see lesson/pages.hpp.
  std::function<scene::Scene(const std::string& source)> open;
  /// Returns what to tell the user.
  std::function<std::string(const scene::Scene& scene, const std::string& file)> save;
  std::function<bool(const std::string& source)> is_built_in;
  /// Whether saving may write back to it.
  std::function<bool(const std::string& source)> is_scene_file;
  /// The source that a lesson in `source` means by `name`.
  std::function<std::string(const std::string& source, const std::string& name)> linked;
  std::function<Stamp(const std::string& source)> stamp;
  /// By a path from the current folder, or a starter's name.
  std::function<scene::ScriptFile(const std::string& name)> read_script;
  /// Shows the manual in another program, and says where it is.
  std::function<std::string()> open_manual;
  std::function<bool(const std::string& source)> is_rig_file = [](const std::string&) { return false; };
  scene::RigLoader load_rig = scene::load_built_in_rig;
  /// Writes the open scene's motion as its `baking` asks, and gives the file's name.
  std::function<base::Job<std::string>(const Session& session, base::Stop stop)> bake;
};

}  // namespace edit
