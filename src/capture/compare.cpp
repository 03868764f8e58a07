#include "capture/compare.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "capture/gif_file.hpp"
#include "capture/video_reader.hpp"

namespace capture {
namespace {

// Drivers disagree a little on every colour, more on how much of an edge pixel is covered, and wholly on
// lone pixels. A changed letter or a moved shape is several pixels together that exceed the first two.
constexpr int rounding_noise = 5;  ///< Of 255.
constexpr int codec_noise = 28;
constexpr double edge_share = 0.27;  ///< Of the contrast around a pixel.
constexpr int cluster_radius = 2;
constexpr int cluster_size = 3;

/// Premultiplied, since the colour of a nearly clear pixel is mostly rounding.
int level(const base::Image& image, int x, int y, int channel) {
  const std::uint8_t* pixel = &image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)];
  return channel == 3 ? pixel[3] : pixel[channel] * pixel[3] / 255;
}

int contrast(const base::Image& image, int x, int y, int channel) {
  int low = 255, high = 0;
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, image.height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, image.width - 1); ++column) {
      low = std::min(low, level(image, column, row, channel));
      high = std::max(high, level(image, column, row, channel));
    }
  }
  return high - low;
}

bool pixel_differs(const base::Image& a, const base::Image& b, int x, int y, int noise) {
  const std::size_t at = 4 * (static_cast<std::size_t>(y) * a.width + x);
  if (std::memcmp(&a.rgba[at], &b.rgba[at], 4) == 0) return false;
  for (int channel = 0; channel < 4; ++channel) {
    const int excess = std::abs(level(a, x, y, channel) - level(b, x, y, channel)) - noise;
    if (excess > 0 &&
        excess > edge_share * std::min(contrast(a, x, y, channel), contrast(b, x, y, channel))) {
      return true;
    }
  }
  return false;
}

bool starts_cluster(const base::Image& a, const base::Image& b, int x, int y, int noise) {
  if (!pixel_differs(a, b, x, y, noise)) return false;
  int count = 0;
  for (int row = std::max(y - cluster_radius, 0); row <= std::min(y + cluster_radius, a.height - 1); ++row) {
    for (int column = std::max(x - cluster_radius, 0); column <= std::min(x + cluster_radius, a.width - 1);
         ++column) {
      if (pixel_differs(a, b, column, row, noise)) ++count;
    }
  }
  return count >= cluster_size;
}

bool same_within(const base::Image& a, const base::Image& b, int noise) {
  if (a.width != b.width || a.height != b.height) return false;
  if (a.rgba == b.rgba) return true;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      if (starts_cluster(a, b, x, y, noise)) return false;
    }
  }
  return true;
}

bool gifs_look_same(const os::Path& a, const os::Path& b) {
  GifReader first(a), second(b);
  for (bool any = false;; any = true) {
    const GifReader::Frame *one = first.next(), *other = second.next();
    if (!one || !other) return any && !one && !other;
    if (one->centiseconds != other->centiseconds || !same_within(one->image, other->image, codec_noise))
      return false;
  }
}

}  // namespace

bool looks_same(const base::Image& a, const base::Image& b) { return same_within(a, b, rounding_noise); }

bool videos_look_same(const os::Path& a, const os::Path& b) {
  if (os::extension(a) == ".gif") return gifs_look_same(a, b);
  const std::optional<VideoLayout> layout = read_layout(a);
  if (!layout || layout != read_layout(b)) return false;
  VideoReader first(a, *layout), second(b, *layout);
  for (std::size_t frame = 0; frame < layout->starts.size(); ++frame) {
    const std::optional<base::Image> one = first.next(), other = second.next();
    if (!one || !other || !same_within(*one, *other, codec_noise)) return false;
  }
  return true;
}

}  // namespace capture
