#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/image.hpp"

namespace image {

inline constexpr int max_side = 16384;  ///< Pixels.

/// Throws base::Error, naming the limit, unless both sides are from 1 to `max_side`.
void check_size(std::int64_t width, std::int64_t height);

/// `scene`, if not empty, is kept in an iTXt chunk named "iklab". The same input gives the same bytes.
std::string encode_png(const base::Image& image, std::string_view scene, double pixels_a_metre = 0);

/// Adds a last chunk with a fingerprint of the rest: see base/checksum.hpp.
std::string with_checksum(std::string png);
bool fits_checksum(std::string_view png);

/// These two throw base::Error with the cause; the caller names the file. Pixels are taken as sRGB,
/// whatever gamma or profile the file declares.
base::Image decode_png(std::string_view bytes);
std::optional<std::string> scene_in_png(std::string_view bytes);

}  // namespace image
