#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/stop.hpp"
#include "os/files.hpp"

namespace capture {

enum class Motion { gif, mp4, webm, png_frames };

struct Recording {
  os::Path path;  ///< For PNG frames, "walk.png" stands for walk-0000.png, walk-0001.png and so on.
  Motion format = Motion::gif;
  int width = 0;
  int height = 0;
  double fps = 30;
  bool transparent = false;
  double seconds = 0;  ///< If given, a GIF's last frame lasts until then, whole frames or not.
  bool embed = true;   ///< Whether PNG frames are to carry their scenes.
  bool force = false;  ///< Whether they may replace files that are not earlier frames, unchanged.
  std::string scene;   ///< What a GIF or a video carries.
};

/// `wanted`, changed to what its format can hold (a GIF's 50 fps, an MP4's opacity), with a sentence in
/// `notes` for each change and for any padding to even sides.
Recording fit_to_format(Recording wanted, std::vector<std::string>& notes);

os::Path frame_path(const os::Path& path, int index);

/// The frames of an earlier, longer sequence at `path`: those from `count` on, in order.
std::vector<os::Path> frames_beyond(const os::Path& path, int count);

/// Takes frames one at a time in constant memory. Nothing appears at the path, and no earlier file is
/// touched, until `finish` succeeds; destroying it before then cancels. Failures throw base::Error.
class Recorder {
 public:
  virtual ~Recorder() = default;
  /// `scene` is embedded in PNG frames.
  virtual void add(const base::Image& frame, std::string_view scene) = 0;
  /// May take seconds and may run on another thread. False if it was stopped.
  virtual bool finish(base::Stop stop) = 0;
};

std::unique_ptr<Recorder> start_recording(const Recording& recording);

}  // namespace capture
