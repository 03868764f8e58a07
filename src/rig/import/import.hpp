#pragma once

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace rig {

/// By extension: .glb, .gltf, .vrm, .vrma, .fbx, .bvh, .urdf or .xacro, in any letter case.
bool is_rig_file(const os::Path& path);

/// Throws base::Error naming the file and the cause.
Rig import_rig(const os::Path& path);

/// The same from bytes already read. `path` gives the format, and the folder of the files that they name.
Rig parse_rig(const os::Path& path, std::string_view bytes);

}  // namespace rig
