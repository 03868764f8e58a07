#pragma once

#include <optional>

#include "base/image.hpp"
#include "os/platform.hpp"

namespace capture {

struct VideoLayout {
  std::string codec;
  int width = 0;
  int height = 0;
  std::vector<double> starts;  ///< Of each frame, in seconds, ascending.
  double duration = 0;         ///< Seconds.

  bool operator==(const VideoLayout&) const = default;
};

/// Nothing if ffmpeg cannot read the file.
std::optional<VideoLayout> read_layout(const os::Path& path);

/// Decodes a GIF, MP4 or WebM file, one frame at a time.
class VideoReader {
 public:
  VideoReader(const os::Path& path, const VideoLayout& layout);

  /// Nothing past the last frame that can be decoded.
  std::optional<base::Image> next();

 private:
  int width_;
  int height_;
  std::unique_ptr<os::Process> process_;
};

}  // namespace capture
