#pragma once

// The embedded typefaces, for one thread at a time. There is no kerning, so that every painter agrees.

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

/// How far an italic letter leans, as a share of its height.
inline constexpr double italic_slant = 0.18;

/// The typeface for code also has the symbols that the others lack.
std::string_view font_file(const Font& font);

/// Control characters count as spaces.
std::u32string letters_of(std::string_view text);

bool has_glyph(char32_t letter);
double advance(char32_t letter, const Font& font);

struct Glyph {
  int left = 0;  ///< From the pen, in pixels.
  int top = 0;   ///< Above the baseline.
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> coverage;
};

/// `font.size` is in pixels here, and `shift` the pen's fraction of one.
Glyph rasterize(char32_t letter, const Font& font, double shift);

}  // namespace picture
