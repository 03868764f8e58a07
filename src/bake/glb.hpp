#pragma once

// A glTF file being written: its JSON, and one buffer.

#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace bake {

using Json = nlohmann::json;

struct Glb {
  Json json{{"asset", {{"version", "2.0"}, {"generator", "iklab"}}}};
  std::string buffer;
};

/// Appends to the top-level array `key`, and returns the index.
std::size_t add_item(Glb& glb, const char* key, Json item);

/// Returns the buffer view.
std::size_t add_bytes(Glb& glb, std::string_view bytes);

/// Returns the accessor, with the bounds that positions and times must have. `Number` is float, or an
/// unsigned integer of 16 or 32 bits.
template <class Number>
std::size_t add_accessor(Glb& glb, const std::vector<Number>& numbers, std::size_t width);

/// Throws base::Error if it would pass the 4 GB that the format allows.
std::string glb_bytes(Glb glb);

// glb_source.cpp

/// A .glb or .gltf file with all that is in it, its outside buffers and images brought inside.
Glb read_whole(const os::Path& path);

// glb_rig.cpp

/// Adds the nodes, a skin and the meshes to the default scene. Returns each node's index in the file.
std::vector<int> add_rig(Glb& glb, const rig::Rig& rig);

/// `nodes` gives each track's node its index in the file, and `skeleton` its rest pose.
void add_clip(Glb& glb, const rig::Clip& clip, const ik::Skeleton& skeleton, std::span<const int> nodes);

// glb_channels.cpp

/// Gives the last animation, at `times`, the channels of another that move no node, as they are at
/// `source_times`.
void add_other_channels(Glb& glb, std::size_t animation, std::span<const double> times,
                        std::span<const double> source_times);

}  // namespace bake
