#pragma once

// A rig's meshes as a page carries them: rounded to whole numbers, and with small textures.

#include <nlohmann/json_fwd.hpp>

#include "rig/rig.hpp"

namespace web {

/// The rig's other meshes keep their places, and are empty.
nlohmann::json write_meshes(const rig::Rig& rig, std::span<const std::size_t> kept);

/// Throws base::Error or a JSON error if it is damaged.
std::vector<rig::Mesh> read_meshes(const nlohmann::json& json, std::size_t node_count);

}  // namespace web
