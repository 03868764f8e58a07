#pragma once

// The files that a rig names.

#include <vector>

#include "os/files.hpp"

namespace rig {

/// "a%20b" gives "a b". A name whose percent signs are no escapes stays as it is.
std::string decode_uri(const std::string& uri);

/// The bytes of a base64 "data:" URI.
std::string decode_data_uri(const std::string& uri);

/// Adds a warning if the file lies outside the rig's `folder`: a rig from elsewhere could name any file.
std::string read_named_file(const os::Path& path, const os::Path& folder, std::vector<std::string>& warnings);

}  // namespace rig
