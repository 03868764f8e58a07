#include "image/png.hpp"

#include <png.h>
#include <zlib.h>

#include <csetjmp>
#include <memory>

#include "base/checksum.hpp"
#include "base/error.hpp"

namespace image {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_scene_bytes = 16 << 20;

void check_scene_size(std::size_t bytes) {
  if (bytes > max_scene_bytes) base::fail("the embedded scene is larger than the limit of 16 MB");
}

/// Holds nothing with a destructor, because libpng leaves by longjmp.
bool write_png(png_structp png, png_infop info, const base::Image& image, char* scene, png_uint_32 density,
               std::string& bytes) {
  if (setjmp(png_jmpbuf(png))) return false;
  const auto append = [](png_structp from, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<const char*>(data), size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, image.width, image.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  if (density > 0) png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
  // Flat art gains little from a search for each row's best filter, which is most of the time spent.
  png_set_filter(png, 0, PNG_FILTER_SUB);
  png_set_compression_level(png, 4);
  if (*scene != '\0') {
    char key[] = "iklab";
    const png_text text{.compression = PNG_ITXT_COMPRESSION_zTXt, .key = key, .text = scene};
    png_set_text(png, info, &text, 1);
  }
  png_write_info(png, info);
  for (std::size_t row = 0; row < image.rgba.size(); row += 4 * image.width) {
    png_write_row(png, &image.rgba[row]);
  }
  png_write_end(png, nullptr);
  return true;
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) base::fail("the PNG is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

const Bytef* unsigned_bytes(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

std::uint32_t take_number(std::string_view& bytes) {
  const Bytef* big_endian = unsigned_bytes(take(bytes, 4));
  return png_get_uint_32(big_endian);
}

constexpr std::string_view checksum_start = "tEXtiklab-checksum\0"sv;
constexpr std::size_t end_size = 12;  // Of the IEND chunk.

std::string inflate_scene(std::string_view packed) {
  for (std::size_t room = 1 << 16; room <= max_scene_bytes; room *= 4) {
    std::string text(room, '\0');
    uLongf size = room;
    const int status =
        uncompress(reinterpret_cast<Bytef*>(text.data()), &size, unsigned_bytes(packed), packed.size());
    if (status == Z_BUF_ERROR) continue;
    if (status != Z_OK) base::fail("the embedded scene is damaged");
    text.resize(size);
    return text;
  }
  base::fail("the embedded scene is larger than the limit of 16 MB");
}

/// `fields` follow an iTXt keyword: a compression flag and method, two labels ended by zero, and the text.
std::string text_of(std::string_view fields) {
  const bool compressed = take(fields, 2)[0] != 0;
  for (int label = 0; label < 2; ++label) {
    take(fields, fields.find('\0'));
    take(fields, 1);
  }
  check_scene_size(fields.size());
  return compressed ? inflate_scene(fields) : std::string(fields);
}

/// libpng's simple reader would convert the pixels by these chunks, which glTF says to ignore.
std::string without_color_chunks(std::string_view bytes) {
  constexpr std::size_t signature = 8, framing = 12;
  std::string kept(take(bytes, std::min(signature, bytes.size())));
  while (bytes.size() >= framing) {
    std::string_view header = bytes;
    const std::string_view chunk = take(bytes, std::min(framing + take_number(header), bytes.size()));
    const std::string_view type = header.substr(0, 4);
    if (type != "gAMA" && type != "cHRM" && type != "iCCP" && type != "sRGB" && type != "cICP") kept += chunk;
  }
  return kept += bytes;
}

}  // namespace

void check_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > max_side || height > max_side) {
    base::fail("an image of {}x{} is outside the limit of 1 to 16,384 px a side", width, height);
  }
}

std::string encode_png(const base::Image& image, std::string_view scene, double pixels_a_metre) {
  check_size(image.width, image.height);
  check_scene_size(scene.size());
  if (image.rgba.size() != std::size_t{4} * image.width * image.height) {
    base::fail("an image of {}x{} cannot have {} bytes", image.width, image.height, image.rgba.size());
  }
  std::string bytes, text(scene);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const bool written =
      info && write_png(png, info, image, text.data(), static_cast<png_uint_32>(pixels_a_metre), bytes);
  png_destroy_write_struct(&png, &info);
  if (!written) base::fail("cannot encode the PNG");
  return bytes;
}

std::string with_checksum(std::string png) {
  const std::string chunk = std::string(checksum_start) + base::fingerprint(png);
  const auto number = [](std::size_t value) {
    std::string bytes(4, '\0');
    png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(value));
    return bytes;
  };
  return png.insert(
      png.size() - std::min(end_size, png.size()),
      number(chunk.size() - 4) + chunk + number(crc32_z(0, unsigned_bytes(chunk), chunk.size())));
}

bool fits_checksum(std::string_view png) {
  const std::size_t added = with_checksum("").size();
  if (png.size() < added + end_size) return false;
  return with_checksum(std::string(png).erase(png.size() - end_size - added, added)) == png;
}

base::Image decode_png(std::string_view bytes) {
  const std::string plain = without_color_chunks(bytes);
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> cleanup(&png, png_image_free);
  if (!png_image_begin_read_from_memory(&png, plain.data(), plain.size())) {
    base::fail("not a readable PNG: {}", png.message);
  }
  check_size(png.width, png.height);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  base::Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  image.rgba.resize(std::size_t{4} * png.width * png.height);
  if (!png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr)) {
    base::fail("not a readable PNG: {}", png.message);
  }
  return image;
}

// libpng would inflate every text chunk, and must decode the pixels to reach those stored after them.
std::optional<std::string> scene_in_png(std::string_view bytes) {
  constexpr std::string_view signature = "\x89PNG\r\n\x1a\n", ours = "iTXtiklab\0"sv;
  if (!bytes.starts_with(signature)) base::fail("not a PNG file");
  bytes.remove_prefix(signature.size());
  while (true) {
    const std::size_t length = take_number(bytes);
    const std::string_view chunk = take(bytes, 4 + length);
    const std::uint32_t checksum = take_number(bytes);
    if (chunk.starts_with("IEND")) return std::nullopt;
    if (!chunk.starts_with(ours)) continue;
    if (crc32_z(0, unsigned_bytes(chunk), chunk.size()) != checksum)
      base::fail("the embedded scene is damaged");
    return text_of(chunk.substr(ours.size()));
  }
}

}  // namespace image
