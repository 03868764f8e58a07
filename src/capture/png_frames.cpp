#include "capture/formats.hpp"
#include "image/png.hpp"

namespace capture {
namespace {

class PngFrames final : public Recorder {
 public:
  explicit PngFrames(const os::Path& path) : path_(path), pending_(frame_path(path, 0)) {}

  void add(const base::Image& frame, std::string_view scene) override {
    pending_.write(frame_path(path_, frames_), image::encode_png(frame, scene));
    ++frames_;
  }

  bool finish(base::Stop stop) override {
    if (stop.requested()) return false;
    // No stopping from here on: it would leave new frames mixed with old.
    for (int index = 0; index < frames_; ++index) pending_.commit(frame_path(path_, index));
    return true;
  }

 private:
  os::Path path_;
  os::PendingFolder pending_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> start_png_frames(const Recording& recording) {
  return std::make_unique<PngFrames>(recording.path);
}

}  // namespace capture
