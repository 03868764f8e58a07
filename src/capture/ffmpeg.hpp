#pragma once

#include <span>

#include "capture/recorder.hpp"
#include "os/platform.hpp"

namespace capture {

using Arguments = std::vector<std::string>;

/// Starts ffmpeg, silent but for errors. If it is missing, the message says how to install it.
std::unique_ptr<os::Process> start_ffmpeg(const Arguments& arguments);

/// `path` in a form that ffmpeg cannot take for an option or a protocol.
std::string file_argument(const os::Path& path);

/// One run of ffmpeg that turns raw frames into the file of a recording.
class Encoder {
 public:
  /// `pixel_format` is ffmpeg's name for the frames' layout; `options` choose the codec and the container.
  Encoder(const Recording& recording, const std::string& pixel_format, const Arguments& options);

  void write(std::span<const std::uint8_t> bytes);
  /// Puts the file in place, unless stopped.
  bool finish(base::Stop stop);

 private:
  [[noreturn]] void fail(int status) const;

  std::string scene_block_;
  std::string codec_;
  os::Path destination_;
  os::PendingFile file_;
  std::unique_ptr<os::Process> process_;
};

}  // namespace capture
