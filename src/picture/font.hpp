#pragma once

// Typefaces, for one thread at a time. There is no kerning, so that every painter agrees.

#include <string_view>

#include "picture/picture.hpp"

namespace picture {

/// How far an italic letter leans, as a share of its height.
inline constexpr double italic_slant = 0.18;

/// How much wider a bold letter is drawn, in ems, where its typeface has no bold.
inline constexpr double thickening = 0.035;

/// The embedded file. The typeface for code also has the symbols that the others lack.
std::string_view font_file(const Font& font);

/// It lasts as long as the program. Throws base::Error if the bytes are no outline font.
const Typeface* typeface_of(const std::shared_ptr<const std::string>& bytes);
std::string_view file_of(const Typeface& face);

struct GlyphPlace {
  std::string_view file;
  unsigned index = 0;
  bool thickened = false;
};

/// In the font's own typeface, or else in the first embedded one that has it.
GlyphPlace find_glyph(char32_t letter, const Font& font);

bool has_glyph(char32_t letter, const Font& font = {});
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
