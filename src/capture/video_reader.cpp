#include "capture/video_reader.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "capture/ffmpeg.hpp"

namespace capture {

std::optional<VideoLayout> read_layout(const os::Path& path) {
  const auto process =
      start_ffmpeg({"-i", file_argument(path), "-map", "0:v:0", "-c", "copy", "-f", "framecrc", "pipe:1"});
  std::stringstream listing;
  for (std::string more; !(more = process->read(1 << 16)).empty();) listing << more;
  if (process->wait() != 0) return std::nullopt;

  VideoLayout layout;
  int tick_numerator = 0, tick_denominator = 1;
  const auto seconds = [&](long long ticks) {
    return static_cast<double>(ticks) * tick_numerator / tick_denominator;
  };
  for (std::string line; std::getline(listing, line);) {
    std::sscanf(line.c_str(), "#tb 0: %d/%d", &tick_numerator, &tick_denominator);
    std::sscanf(line.c_str(), "#dimensions 0: %dx%d", &layout.width, &layout.height);
    if (line.starts_with("#codec_id")) layout.codec = line.substr(line.rfind(' ') + 1);
    if (long long start = 0, length = 0;
        std::sscanf(line.c_str(), "0, %*d, %lld, %lld", &start, &length) == 2) {
      layout.starts.push_back(seconds(start));
      layout.duration = std::max(layout.duration, seconds(start + length));
    }
  }
  if (layout.starts.empty()) return std::nullopt;
  std::ranges::sort(layout.starts);
  return layout;
}

VideoReader::VideoReader(const os::Path& path, const VideoLayout& layout)
    : width_(layout.width), height_(layout.height) {
  // ffmpeg's own VP9 decoder drops alpha. Forcing a rate on the input gives every frame exactly once.
  const std::string decoder = layout.codec == "vp9" ? "libvpx-vp9" : layout.codec;
  process_ = start_ffmpeg({"-c:v", decoder, "-r", "1", "-i", file_argument(path), "-sws_flags",
                           "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"});
}

std::optional<base::Image> VideoReader::next() {
  const std::size_t size = std::size_t{4} * width_ * height_;
  const std::string bytes = process_->read(size);
  if (bytes.size() < size) return std::nullopt;
  return base::Image{width_, height_, {bytes.begin(), bytes.end()}};
}

}  // namespace capture
