#pragma once

#include <span>

#include "base/job.hpp"
#include "play/frame.hpp"

namespace exporter {

enum class Engine { godot, unity, unreal, threejs, ozz, cpp };

struct ExportWriter;

/// The code for one chain.
struct Piece {
  std::string chain;
  std::string identifier;  ///< For it in any language, and unlike the others'.
  std::string code;
};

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
  std::string (*script)(std::span<const Piece>) = nullptr;
  bool has_snippets = true;
};

/// In the order of Engine.
std::span<const EngineInfo> engines();
inline const EngineInfo& info_of(Engine engine) { return engines()[static_cast<std::size_t>(engine)]; }

/// A file of its own, or lines to paste for one chain.
enum class Form { script, snippet };

struct Export {
  std::string code;     ///< The settings in the engine's own names and units. Empty if no chain has any.
  std::string verdict;  ///< Comments to follow it: what the replay showed, and what does not carry over.
  std::vector<std::string> chains;  ///< Those that have code, in the order that they run.
  double time = 0;
  /// The scene as the engine plays it. None if it has no variant, or no solver for any chain.
  std::optional<scene::World> replayed;

  std::string text() const { return code + '\n' + verdict; }
};

std::vector<std::string> chain_names(const scene::World& world);

/// Replays the whole timeline, as it is and in the engine's variant. `time` gives the poles and the targets.
base::Job<Export> export_chains(scene::World world, std::vector<std::string> chains, double time,
                                Engine engine, Form form, base::Stop stop = {});

}  // namespace exporter
