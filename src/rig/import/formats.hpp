#pragma once

// The readers behind `import_rig`. Each gives names as the file has them, and the joints that it declares.
// They throw base::Error with the cause; the caller names the file.

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace rig {

inline constexpr std::size_t max_file_megabytes = 512;

/// Given only where a file weights or animates a morph target.
inline constexpr const char* morph_warning = "its morph targets (blend shapes) are ignored";

Rig read_gltf(const os::Path& path, std::string_view bytes);
Rig read_fbx(const os::Path& path, std::string_view bytes);
Rig read_bvh(std::string_view bytes);
Rig read_urdf(const os::Path& path, std::string_view bytes);

}  // namespace rig
