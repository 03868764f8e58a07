#pragma once

#include <array>

#include "play/frame.hpp"

namespace exporter {

enum class Engine { godot, unity, unreal, threejs, ozz, cpp };

inline constexpr std::array<std::string_view, 6> engine_names{"godot",   "unity", "unreal",
                                                              "threejs", "ozz",   "cpp"};

/// A chain's settings in the engine's own names and units, then a list of what does not carry over.
/// `frame` gives the limb, the pole and, for C++, the target.
std::string export_chain(const play::Frame& frame, std::size_t chain, Engine engine);

}  // namespace exporter
