#pragma once

#include <array>

#include "base/job.hpp"
#include "play/frame.hpp"

namespace exporter {

enum class Engine { godot, unity, unreal, threejs, ozz, cpp };

inline constexpr std::array<std::string_view, 6> engine_names{"godot",   "unity", "unreal",
                                                              "threejs", "ozz",   "cpp"};

/// The variant that behaves as the engine does. Unreal and C++ have none.
std::optional<ik::Variant> variant_of(Engine engine);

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
