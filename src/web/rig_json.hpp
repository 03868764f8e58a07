#pragma once

// A rig as a page carries it: the skeleton, the clips that it plays, and its meshes.

#include <cmath>
#include <span>

#include "rig/rig.hpp"

namespace web {

/// Of a file that holds one, as a reader downloads it.
inline constexpr std::string_view rig_extension = ".rig.json";

/// The clips keep only the keys that their first `seconds` need.
std::string write_rig(const rig::Rig& rig, std::span<const std::string> clips,
                      std::span<const std::size_t> meshes = {}, double seconds = HUGE_VAL);

/// Throws base::Error if it is damaged.
rig::Rig read_rig(std::string_view json);

}  // namespace web
