#include "base/error.hpp"
#include "capture/formats.hpp"
#include "image/png.hpp"

namespace capture {
namespace {

void refuse_to_replace_work(const os::Path& path, std::string_view png) {
  constexpr std::size_t most_megabytes = 2048;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
  if (const std::string old = os::read_file(path, most_megabytes); old != png && !image::fits_checksum(old)) {
    base::fail(
        "{}: is no frame that iklab wrote, or has been changed since, so nothing was written; add --force to "
        "replace it",
        os::to_text(path));
  }
}

class PngFrames final : public Recorder {
 public:
  explicit PngFrames(const Recording& recording)
      : path_(recording.path), force_(recording.force), pending_(frame_path(path_, 0)) {}

  void add(const base::Image& frame, std::string_view scene) override {
    const os::Path path = frame_path(path_, frames_);
    const std::string png = image::encode_png(frame, scene);
    if (!force_) refuse_to_replace_work(path, png);
    pending_.write(path, image::with_checksum(png));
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
  bool force_;
  os::PendingFolder pending_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> start_png_frames(const Recording& recording) {
  return std::make_unique<PngFrames>(recording);
}

}  // namespace capture
