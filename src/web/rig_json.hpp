#pragma once

// A rig as a page carries it: the skeleton and one clip, with no mesh.

#include "rig/rig.hpp"

namespace web {

std::string write_rig(const rig::Rig& rig, std::string_view clip);

/// Throws base::Error if it is damaged.
rig::Rig read_rig(std::string_view json);

}  // namespace web
