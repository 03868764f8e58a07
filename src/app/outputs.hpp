#pragma once

// A command replaces nobody's work without --force.

#include "os/files.hpp"

namespace app {

/// Throws base::Error if writing `bytes` to `path` would lose anything: that is, unless the file there is the
/// same already, or still fits the checksum that a command gave it.
void refuse_to_replace_work(const os::Path& path, std::string_view bytes);

/// Writes the file, after that check unless `force`.
void write_output(const os::Path& path, std::string_view bytes, bool force);

}  // namespace app
