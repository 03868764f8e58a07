#include "rig/import/texture.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <memory>

// libjpeg's header needs <cstdio> before it.
#include <jpeglib.h>
#include <webp/decode.h>

#include "base/error.hpp"
#include "image/png.hpp"

namespace rig {
namespace {

constexpr int max_side_kept = 2048;
constexpr std::size_t max_textures = 256;

void allocate(base::Image& image, unsigned width, unsigned height) {
  image::check_size(width, height);
  image.width = static_cast<int>(width);
  image.height = static_cast<int>(height);
  image.rgba.resize(std::size_t{4} * width * height);
}

/// Holds nothing with a destructor, because libjpeg leaves by longjmp.
bool read_jpeg(jpeg_decompress_struct& jpeg, std::string_view bytes, base::Image& image) {
  std::jmp_buf failure;
  jpeg.client_data = &failure;
  jpeg.err->error_exit = [](j_common_ptr from) {
    std::longjmp(*static_cast<std::jmp_buf*>(from->client_data), 1);
  };
  jpeg.err->output_message = [](j_common_ptr) {};
  if (setjmp(failure)) return false;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  allocate(image, jpeg.image_width, jpeg.image_height);
  jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = &image.rgba[std::size_t{4} * image.width * jpeg.output_scanline];
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  return true;
}

base::Image decode_jpeg(std::string_view bytes) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors)};
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> cleanup(
      &jpeg, jpeg_destroy_decompress);
  base::Image image;
  if (!read_jpeg(jpeg, bytes, image)) base::fail("the JPEG is damaged or not in RGB or grey");
  return image;
}

base::Image decode_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  base::Image image;
  if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) allocate(image, width, height);
  if (!WebPDecodeRGBAInto(data, bytes.size(), image.rgba.data(), image.rgba.size(), 4 * width))
    base::fail("the WebP is damaged");
  return image;
}

/// Each pixel is the mean of two by two.
base::Image halve(const base::Image& image) {
  base::Image half;
  allocate(half, (image.width + 1) / 2, (image.height + 1) / 2);
  const auto at = [&](int x, int y) {
    const std::size_t row = std::min(y, image.height - 1);
    return &image.rgba[4 * (row * image.width + std::min(x, image.width - 1))];
  };
  auto out = half.rgba.begin();
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += 2) {
      const std::array four{at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
      for (int c = 0; c < 4; ++c) *out++ = (four[0][c] + four[1][c] + four[2][c] + four[3][c] + 2) / 4;
    }
  }
  return half;
}

base::Image decode_texture(std::string_view bytes) {
  const bool png = bytes.starts_with("\x89PNG");
  const bool webp = bytes.starts_with("RIFF");
  if (!png && !webp && !bytes.starts_with("\xff\xd8")) base::fail("it is not PNG, WebP or JPEG");
  base::Image image = png ? image::decode_png(bytes) : webp ? decode_webp(bytes) : decode_jpeg(bytes);
  while (std::max(image.width, image.height) > max_side_kept) image = halve(image);
  return image;
}

}  // namespace

std::shared_ptr<const base::Image> load_texture(Textures& textures, const std::string& name,
                                                const std::function<std::string()>& read_bytes,
                                                std::vector<std::string>& warnings) {
  const auto [entry, added] = textures.try_emplace(name);
  if (!added) return entry->second;
  try {
    if (textures.size() > max_textures) base::fail("the rig has more than the limit of {}", max_textures);
    entry->second = std::make_shared<base::Image>(decode_texture(read_bytes()));
  } catch (const base::Error& error) {
    warnings.push_back(fmt::format(R"(texture "{}" is left out: {})", name, error.what()));
  }
  return entry->second;
}

}  // namespace rig
