#pragma once

// A rig as a page carries it: the skeleton and the clips that it plays, with no mesh.

#include <span>

#include "rig/rig.hpp"

namespace web {

std::string write_rig(const rig::Rig& rig, std::span<const std::string> clips,
                      std::span<const std::size_t> meshes = {});

/// Throws base::Error if it is damaged.
rig::Rig read_rig(std::string_view json);

}  // namespace web
