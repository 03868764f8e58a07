// MP4 and WebM, encoded as the frames arrive.

#include "capture/ffmpeg.hpp"
#include "capture/formats.hpp"

namespace capture {
namespace {

Arguments codec_options(const Recording& recording) {
  if (recording.format == Motion::mp4) {
    return {"-c:v", "libx264", "-preset", "veryfast", "-crf", "17", "-movflags", "+faststart", "-f", "mp4"};
  }
  return {"-c:v", "libvpx-vp9", "-cpu-used", "5", "-crf", "24", "-b:v", "0", "-f", "webm"};
}

/// H.264 needs even sides. The added column and row repeat their neighbours, so that no border shows.
std::string padding_filter(const Recording& recording) {
  const int right = recording.width % 2, bottom = recording.height % 2;
  if (recording.format != Motion::mp4 || right + bottom == 0) return "";
  return fmt::format("format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right,
                     bottom);
}

/// Players guess at colours unless the conversion from sRGB is both chosen and tagged.
Arguments options(const Recording& recording) {
  Arguments all = codec_options(recording);
  all.emplace_back("-vf");
  all.push_back(
      fmt::format("{}scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+bitexact,format={},"
                  "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
                  padding_filter(recording), recording.transparent ? "yuva420p" : "yuv420p"));
  return all;
}

class Video final : public Recorder {
 public:
  explicit Video(const Recording& recording) : encoder_(recording, "rgba", options(recording)) {}

  void add(const base::Image& frame, std::string_view /*scene*/) override { encoder_.write(frame.rgba); }
  bool finish(base::Stop stop) override { return encoder_.finish(stop); }

 private:
  Encoder encoder_;
};

}  // namespace

std::unique_ptr<Recorder> start_video(const Recording& recording) {
  return std::make_unique<Video>(recording);
}

}  // namespace capture
