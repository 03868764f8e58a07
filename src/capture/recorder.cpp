#include "capture/recorder.hpp"

#include "base/error.hpp"
#include "capture/formats.hpp"
#include "image/png.hpp"

namespace capture {
namespace {

/// Delays are whole centiseconds, and viewers stretch a delay of 1 to 10.
constexpr double max_gif_fps = 50;

std::unique_ptr<Recorder> start_format(const Recording& recording) {
  if (recording.format == Motion::gif) return start_gif(recording);
  if (recording.format == Motion::png_frames) return start_png_frames(recording);
  return start_video(recording);
}

/// The checks that every format needs.
class Checked final : public Recorder {
 public:
  explicit Checked(const Recording& recording) : recording_(recording), format_(start_format(recording)) {}

  void add(const base::Image& frame, std::string_view scene) override {
    if (frame.width != recording_.width || frame.height != recording_.height ||
        frame.rgba.size() != std::size_t{4} * frame.width * frame.height) {
      base::fail("{}: a frame of {}x{} does not fit a recording of {}x{}", os::to_text(recording_.path),
                 frame.width, frame.height, recording_.width, recording_.height);
    }
    format_->add(frame, scene);
    empty_ = false;
  }

  bool finish(base::Stop stop) override {
    if (stop.requested()) return false;
    if (empty_) base::fail("{}: no frames were recorded", os::to_text(recording_.path));
    return format_->finish(stop);
  }

 private:
  Recording recording_;
  std::unique_ptr<Recorder> format_;
  bool empty_ = true;
};

}  // namespace

Recording fit_to_format(Recording wanted, std::vector<std::string>& notes) {
  if (wanted.format == Motion::gif && wanted.fps > max_gif_fps) {
    notes.push_back(
        fmt::format("A GIF plays at most {0} fps, so this one has {0}, not {1}.", max_gif_fps, wanted.fps));
    wanted.fps = max_gif_fps;
  }
  if (wanted.format != Motion::mp4) return wanted;
  if (wanted.transparent) {
    notes.emplace_back("An MP4 cannot be transparent, so this one is opaque; WebM, GIF and PNG can.");
    wanted.transparent = false;
  }
  if (wanted.width % 2 != 0 || wanted.height % 2 != 0) {
    notes.push_back(fmt::format("An MP4 needs even sides, so {}x{} is padded to {}x{}.", wanted.width,
                                wanted.height, wanted.width + wanted.width % 2,
                                wanted.height + wanted.height % 2));
  }
  return wanted;
}

os::Path frame_path(const os::Path& path, int index) {
  return path.parent_path() / os::to_path(fmt::format("{}-{:04}{}", os::to_text(path.stem()), index,
                                                      os::to_text(path.extension())));
}

std::vector<os::Path> frames_beyond(const os::Path& path, int count) {
  std::vector<os::Path> frames;
  for (std::error_code ignored; std::filesystem::exists(frame_path(path, count), ignored); ++count)
    frames.push_back(frame_path(path, count));
  return frames;
}

std::unique_ptr<Recorder> start_recording(const Recording& recording) {
  image::check_size(recording.width, recording.height);
  std::vector<std::string> notes;
  const Recording fitted = fit_to_format(recording, notes);
  if (!(recording.fps > 0) || fitted.fps != recording.fps) {
    base::fail("{}: cannot record at {} fps", os::to_text(recording.path), recording.fps);
  }
  os::remove_abandoned(recording.path);
  return std::make_unique<Checked>(fitted);
}

}  // namespace capture
