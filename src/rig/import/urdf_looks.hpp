#pragma once

#include "os/files.hpp"
#include "rig/import/urdf_xml.hpp"
#include "rig/rig.hpp"

namespace rig::urdf {

/// Gives the rig a mesh for each visual of `links`, which has one a node. A link whose visuals cannot be read
/// gets its collision shapes, or else plain solids, and a warning says so.
void add_looks(const Element& robot, std::span<const Element* const> links, const os::Path& folder, Rig& rig);

}  // namespace rig::urdf
