#include "capture/gif_file.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "image/png.hpp"
#include "image/recordings.hpp"

namespace capture {

GifWriter::GifWriter(const Recording& recording, std::span<const Color> palette)
    : recording_(recording),
      file_(recording.path),
      shown_(static_cast<std::size_t>(recording.width) * recording.height, clear_index),
      gif_(nullptr, [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }) {
  const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
    return size;
  };
  gif_.reset(EGifOpen(&bytes_, append, nullptr));
  if (!gif_) throw std::bad_alloc();
  std::array<GifColorType, 256> colors{};
  std::ranges::transform(palette, colors.begin(), [](Color color) {
    return GifColorType{static_cast<GifByteType>(color >> 16), static_cast<GifByteType>(color >> 8),
                        static_cast<GifByteType>(color)};
  });
  const ColorMapObject map{colors.size(), 8, false, colors.data()};
  constexpr GifByteType loop_for_ever[]{1, 0, 0};
  EGifSetGifVersion(gif_.get(), true);
  check(EGifPutScreenDesc(gif_.get(), recording.width, recording.height, 8, clear_index, &map));
  check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
  check(EGifPutExtensionBlock(gif_.get(), 3, loop_for_ever));
  check(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::check(int status) const {
  if (status != GIF_OK) base::fail("{}: {}", os::to_text(recording_.path), GifErrorString(gif_->Error));
}

void GifWriter::add(const std::vector<std::uint8_t>& frame, long centiseconds) {
  const std::ptrdiff_t width = recording_.width;
  int left = recording_.width, right = 0, top = recording_.height, bottom = 0;
  for (int y = 0; y < recording_.height; ++y) {
    const auto row = frame.begin() + y * width;
    if (std::equal(row, row + width, shown_.begin() + y * width)) continue;
    int first = 0, last = recording_.width - 1;
    while (row[first] == shown_[y * width + first]) ++first;
    while (row[last] == shown_[y * width + last]) --last;
    std::tie(left, right, top, bottom) =
        std::tuple(std::min(left, first), std::max(right, last), std::min(top, y), y);
  }
  if (left > right) left = right = top = bottom = 0;

  // Where there is no background, each frame is wiped: a clear pixel cannot erase the one under it.
  const GraphicsControlBlock control{recording_.transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                     static_cast<int>(std::min(centiseconds, 65'535L)), clear_index};
  std::array<GifByteType, 4> extension{};
  check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE,
                         static_cast<int>(EGifGCBToExtension(&control, extension.data())), extension.data()));
  check(EGifPutImageDesc(gif_.get(), left, top, right - left + 1, bottom - top + 1, false, nullptr));
  std::vector<GifPixelType> line(right - left + 1);
  for (int y = top; y <= bottom; ++y) {
    const std::size_t start = y * width + left;
    for (std::size_t x = 0; x < line.size(); ++x)
      line[x] = frame[start + x] == shown_[start + x] ? clear_index : frame[start + x];
    check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(line.size())));
  }
  if (!recording_.transparent) shown_ = frame;
  file_.append(std::exchange(bytes_, ""));
}

void GifWriter::commit() {
  gif_.reset();
  file_.append(bytes_.insert(bytes_.size() - 1, image::gif_block(recording_.scene)));
  file_.commit();
}

GifReader::GifReader(const os::Path& path)
    : bytes_(os::read_file(path, 2048)),
      unread_(bytes_),
      gif_(nullptr, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }) {
  const auto take = [](GifFileType* gif, GifByteType* into, int size) {
    auto& unread = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = unread.copy(reinterpret_cast<char*>(into), size);
    unread.remove_prefix(count);
    return static_cast<int>(count);
  };
  gif_.reset(DGifOpen(&unread_, take, nullptr));
  if (gif_ && std::max(gif_->SWidth, gif_->SHeight) <= image::max_side)
    frame_.image = {gif_->SWidth, gif_->SHeight};
}

const GifReader::Frame* GifReader::next() {
  base::Image& image = frame_.image;
  GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
  GifRecordType type = UNDEFINED_RECORD_TYPE;
  while (image.width > 0 && DGifGetRecordType(gif_.get(), &type) == GIF_OK && type == EXTENSION_RECORD_TYPE) {
    int code = 0;
    GifByteType* block = nullptr;
    if (DGifGetExtension(gif_.get(), &code, &block) != GIF_OK) return nullptr;
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control);
    while (block) {
      if (DGifGetExtensionNext(gif_.get(), &block) != GIF_OK) return nullptr;
    }
  }
  if (type != IMAGE_DESC_RECORD_TYPE || DGifGetImageDesc(gif_.get()) != GIF_OK) return nullptr;
  const GifImageDesc& part = gif_->Image;
  const ColorMapObject* map = part.ColorMap ? part.ColorMap : gif_->SColorMap;
  if (!map || part.Left + part.Width > image.width || part.Top + part.Height > image.height) return nullptr;
  if (std::exchange(clears_, control.DisposalMode == DISPOSE_BACKGROUND))
    image.rgba.assign(std::size_t{4} * image.width * image.height, 0);
  std::vector<GifPixelType> line(part.Width);
  for (int y = 0; y < part.Height; ++y) {
    if (DGifGetLine(gif_.get(), line.data(), part.Width) != GIF_OK) return nullptr;
    for (int x = 0; x < part.Width; ++x) {
      if (line[x] == control.TransparentColor || line[x] >= map->ColorCount) continue;
      const auto [red, green, blue] = map->Colors[line[x]];
      std::ranges::copy(
          std::array<std::uint8_t, 4>{red, green, blue, 255},
          &image.rgba[4 * (static_cast<std::size_t>(part.Top + y) * image.width + part.Left + x)]);
    }
  }
  frame_.centiseconds = control.DelayTime;
  return &frame_;
}

}  // namespace capture
