#pragma once

// The embedded typeface, for one thread at a time. There is no kerning, so that every painter agrees.

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

std::string_view font_file(bool bold);

/// Control characters count as spaces.
std::u32string letters_of(std::string_view text);

double advance(char32_t letter, const Font& font);
double text_width(std::string_view text, const Font& font);

/// Broken at spaces and newlines.
std::vector<std::string> wrap(std::string_view text, const Font& font, double width);

/// Cut short with an ellipsis if it is too wide.
std::string shorten(std::string text, const Font& font, double width);

/// Up to a fifth smaller, if that helps the text to fit.
Font shrink_to_fit(std::string_view text, Font font, double width);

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
