#include "picture/font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "assets.hpp"
#include "base/text.hpp"

namespace picture {
namespace {

struct Faces {
  FT_Library library = nullptr;
  std::array<FT_Face, 2> by_weight{};
  std::array<std::unordered_map<char32_t, double>, 2> advances;  ///< In ems.

  Faces() {
    FT_Init_FreeType(&library);
    for (const bool bold : {false, true}) {
      const std::string_view file = font_file(bold);
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                         static_cast<FT_Long>(file.size()), 0, &by_weight[bold]);
    }
  }
  Faces(const Faces&) = delete;
  ~Faces() { FT_Done_FreeType(library); }
};

Faces& faces() {
  static Faces loaded;
  return loaded;
}

}  // namespace

std::string_view font_file(bool bold) {
  return assets::files().at(bold ? "Inter-SemiBold.otf" : "Inter-Regular.otf");
}

std::u32string letters_of(std::string_view text) {
  std::u32string letters = base::code_points(text);
  for (char32_t& letter : letters) letter = std::max(letter, U' ');
  return letters;
}

double advance(char32_t letter, const Font& font) {
  const auto [known, fresh] = faces().advances[font.bold].try_emplace(letter);
  if (FT_Face face = faces().by_weight[font.bold];
      fresh && FT_Load_Char(face, letter, FT_LOAD_NO_SCALE) == 0) {
    known->second = static_cast<double>(face->glyph->metrics.horiAdvance) / face->units_per_EM;
  }
  return known->second * font.size;
}

double text_width(std::string_view text, const Font& font) {
  double width = 0;
  for (const char32_t letter : letters_of(text)) width += advance(letter, font);
  return width;
}

std::vector<std::string> wrap(std::string_view text, const Font& font, double width) {
  std::vector<std::string> lines(1);
  while (true) {
    const std::size_t end = text.find_first_of(" \n");
    const std::string word(text.substr(0, end));
    if (!lines.back().empty() && text_width(lines.back() + ' ' + word, font) > width) lines.emplace_back();
    lines.back() += lines.back().empty() ? word : ' ' + word;
    if (end == std::string_view::npos) return lines;
    if (text[end] == '\n') lines.emplace_back();
    text.remove_prefix(end + 1);
  }
}

std::string shorten(std::string text, const Font& font, double width) {
  if (text_width(text, font) <= width) return text;
  const std::u32string letters = letters_of(text);
  double room = width - advance(U'…', font);
  std::size_t end = 0;
  while (end < letters.size() && (room -= advance(letters[end], font)) > 0) ++end;
  return base::to_utf8(letters.substr(0, end)) + "…";
}

Font shrink_to_fit(std::string_view text, Font font, double width) {
  font.size *= std::clamp(0.999 * width / std::max(1.0, text_width(text, font)), 0.8, 1.0);
  return font;
}

Glyph rasterize(char32_t letter, const Font& font, double shift) {
  FT_Face face = faces().by_weight[font.bold];
  FT_Vector pen{std::lround(shift * 64), 0};
  FT_Set_Transform(face, nullptr, &pen);
  if (FT_Set_Char_Size(face, 0, std::lround(font.size * 64), 72, 72) != 0 ||
      FT_Load_Char(face, letter, FT_LOAD_RENDER | FT_LOAD_NO_HINTING) != 0) {
    return {};
  }
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  Glyph glyph{face->glyph->bitmap_left, face->glyph->bitmap_top, static_cast<int>(bitmap.width),
              static_cast<int>(bitmap.rows)};
  for (int row = 0; row < glyph.height && glyph.width > 0; ++row) {
    const unsigned char* first = bitmap.buffer + row * bitmap.pitch;
    glyph.coverage.insert(glyph.coverage.end(), first, first + glyph.width);
  }
  return glyph;
}

}  // namespace picture
