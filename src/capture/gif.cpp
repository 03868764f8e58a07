// A GIF takes two passes, since its palette depends on every frame. The first counts colours and spools the
// pixels that change to a hidden file; the second replays them as palette indices, undithered.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "capture/formats.hpp"
#include "capture/gif_file.hpp"
#include "capture/palette.hpp"

namespace capture {
namespace {

constexpr Color clear = 0;

/// Pixels that take one colour in a frame, the first of them a change. A length of 0 ends the frame.
struct Run {
  std::uint32_t start = 0;
  std::uint32_t length = 0;
  Color color = clear;
};

/// Remembers recent answers of `nearest_color`.
class Indexer {
 public:
  explicit Indexer(std::vector<Color> palette) : palette_(std::move(palette)), recent_(1 << 16) {}

  std::uint8_t operator()(Color color) {
    if (color == clear) return clear_index;
    auto& [known, index] = recent_[color * 0x9e3779b1U >> 16];
    if (known != color) {
      known = color;
      index = static_cast<std::uint8_t>(nearest_color(palette_, color));
    }
    return index;
  }

 private:
  std::vector<Color> palette_;
  std::vector<std::pair<Color, std::uint8_t>> recent_;
};

class Gif final : public Recorder {
 public:
  explicit Gif(const Recording& recording) : recording_(recording), spool_(recording.path) {}

  void add(const base::Image& frame, std::string_view /*scene*/) override {
    std::vector<Run> runs = changes(frame);
    for (const Run& run : runs) {
      if (run.color != clear) histogram_.add_run(run.color, run.length);
    }
    runs.emplace_back();
    spool_.append({reinterpret_cast<const char*>(runs.data()), runs.size() * sizeof(Run)});
    previous_ = frame.rgba;
    ++frames_;
  }

  bool finish(base::Stop stop) override {
    // Every frame starts on the nearest centisecond, and the last lasts until the exact end.
    const auto start_of = [this](int frame) { return std::lround(100.0 * frame / recording_.fps); };
    const long end = recording_.seconds > 0 ? std::lround(100 * recording_.seconds) : start_of(frames_);
    const std::vector<Color> palette = fit_palette(histogram_, clear_index);
    Indexer index_of(palette);
    GifWriter writer(recording_, palette);
    std::vector<std::uint8_t> indexed(previous_.size() / 4);
    std::ifstream spool(spool_.path(), std::ios::binary);
    for (int written = 0; written < frames_;) {
      Run run;
      if (!spool.read(reinterpret_cast<char*>(&run), sizeof run)) {
        base::fail("{}: cannot read back the recorded frames", os::to_text(recording_.path));
      }
      std::fill_n(&indexed[run.start], run.length, index_of(run.color));
      if (run.length > 0) continue;
      if (stop.requested()) return false;
      ++written;
      writer.add(indexed,
                 std::max(2L, (written == frames_ ? end : start_of(written)) - start_of(written - 1)));
    }
    writer.commit();
    return true;
  }

 private:
  /// A GIF's pixels are opaque or clear, nothing between.
  Color color_of(const std::uint8_t* rgba) const {
    if (recording_.transparent && rgba[3] < 128) return clear;
    return 0xff000000 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
  }

  std::vector<Run> changes(const base::Image& frame) const {
    const std::uint8_t* now = frame.rgba.data();
    const auto pixels = static_cast<std::uint32_t>(frame.rgba.size() / 4);
    std::vector<Run> runs;
    for (std::uint32_t at = 0; at < pixels;) {
      const std::uint32_t start = at++;
      if (frames_ > 0 && std::memcmp(now + 4 * start, &previous_[4 * start], 4) == 0) continue;
      while (at < pixels && std::memcmp(now + 4 * at, now + 4 * start, 4) == 0) ++at;
      runs.push_back({start, at - start, color_of(now + 4 * start)});
    }
    return runs;
  }

  Recording recording_;
  os::PendingFile spool_;  ///< Never committed.
  Histogram histogram_;
  std::vector<std::uint8_t> previous_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> start_gif(const Recording& recording) { return std::make_unique<Gif>(recording); }

}  // namespace capture
