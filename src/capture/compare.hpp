#pragma once

#include "base/image.hpp"
#include "os/files.hpp"

namespace capture {

/// True for two renderings of one picture by different GL drivers; false once a shape or a letter differs.
bool looks_same(const base::Image& a, const base::Image& b);

/// The same for two GIF, MP4 or WebM files, frame by frame, with their size, length and rate. False if
/// either cannot be decoded; throws base::Error if ffmpeg is missing.
bool videos_look_same(const os::Path& a, const os::Path& b);

}  // namespace capture
