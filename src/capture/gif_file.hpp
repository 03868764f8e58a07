#pragma once

// GIF files, through giflib. Private to this folder.

#include "capture/palette.hpp"
#include "capture/recorder.hpp"

struct GifFileType;

namespace capture {

inline constexpr std::uint8_t clear_index = 255;

/// A GIF that loops. Nothing appears at its path before `commit`. Failures throw base::Error.
class GifWriter {
 public:
  GifWriter(const Recording& recording, std::span<const Color> palette);

  /// A palette index for each pixel. Only what has changed is stored.
  void add(const std::vector<std::uint8_t>& frame, long centiseconds);
  void commit();

 private:
  void check(int status) const;

  Recording recording_;
  os::PendingFile file_;
  std::string bytes_;  ///< Not yet in the file.
  std::vector<std::uint8_t> shown_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

class GifReader {
 public:
  struct Frame {
    base::Image image;
    int centiseconds = 0;
  };

  explicit GifReader(const os::Path& path);

  /// Null past the last frame that can be decoded.
  const Frame* next();

 private:
  std::string bytes_;
  std::string_view unread_;
  Frame frame_;
  bool clears_ = true;  ///< The last frame is wiped before the next.
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

}  // namespace capture
