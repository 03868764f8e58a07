#pragma once

#include <span>

#include "base/job.hpp"
#include "play/frame.hpp"

namespace exporter {

enum class Engine { godot, unity, unreal, threejs, ozz, cpp };

struct ExportWriter;

/// All that the export knows of an engine. Its settings' names and ranges are in scene/engines.hpp.
struct EngineInfo {
  Engine engine;
  std::string_view name;     ///< On the command line.
  std::string_view title;    ///< In a menu.
  std::string_view product;  ///< What the code is for.
  std::string_view comment;
  std::optional<ik::Variant> variant;  ///< The one that behaves as the engine does.
  bool has_project = false;
  void (*write)(ExportWriter&) = nullptr;
};

/// In the order of Engine.
std::span<const EngineInfo> engines();
inline const EngineInfo& info_of(Engine engine) { return engines()[static_cast<std::size_t>(engine)]; }

struct Export {
  std::string code;     ///< The settings in the engine's own names and units.
  std::string verdict;  ///< Comments to follow it: what the replay showed, and what does not carry over.
  /// The scene as the engine plays it. None if it has no variant, or no solver for the chain.
  std::optional<scene::World> replayed;

  std::string text() const { return code + '\n' + verdict; }
};

/// Replays the whole timeline, as it is and in the engine's variant. `time` gives the pole and, for C++, the
/// target.
base::Job<Export> export_chain(scene::World world, std::string chain, double time, Engine engine,
                               base::Stop stop = {});

}  // namespace exporter
