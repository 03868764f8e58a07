#pragma once

// The files that a rig names.

#include <vector>

#include "os/encodings.hpp"
#include "os/files.hpp"

namespace rig {

/// Adds a warning if the file lies outside the rig's `folder`: a rig from elsewhere could name any file.
std::string read_named_file(const os::Path& path, const os::Path& folder, std::vector<std::string>& warnings);

/// Exporters often write the absolute path on the artist's machine, so the bare name is tried too.
std::string read_texture_file(std::string name, const os::Path& folder, std::vector<std::string>& warnings);

}  // namespace rig
