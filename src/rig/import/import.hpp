#pragma once

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace rig {

/// By extension: .glb, .gltf, .fbx or .bvh, in any letter case.
bool is_rig_file(const os::Path& path);

/// Throws base::Error naming the file and the cause.
Rig import_rig(const os::Path& path);

}  // namespace rig
