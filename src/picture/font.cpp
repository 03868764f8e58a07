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

struct Face {
  FT_Face face = nullptr;
  std::unordered_map<char32_t, double> advances;  ///< In ems.
};

struct Faces {
  FT_Library library = nullptr;
  Face regular;
  Face bold;
  Face code;

  Faces() {
    FT_Init_FreeType(&library);
    for (const auto& [font, into] :
         {std::pair(Font{}, &regular), {Font{.bold = true}, &bold}, {Font{.code = true}, &code}}) {
      const std::string_view file = font_file(font);
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                         static_cast<FT_Long>(file.size()), 0, &into->face);
    }
  }
  Faces(const Faces&) = delete;
  ~Faces() { FT_Done_FreeType(library); }
};

Face& face_for(char32_t letter, const Font& font) {
  static Faces faces;
  Face& wanted = font.code ? faces.code : font.bold ? faces.bold : faces.regular;
  return FT_Get_Char_Index(wanted.face, letter) != 0 ? wanted : faces.code;
}

}  // namespace

std::string_view font_file(const Font& font) {
  return assets::files().at(font.code   ? "DejaVuSansMono.ttf"
                            : font.bold ? "Inter-SemiBold.otf"
                                        : "Inter-Regular.otf");
}

std::u32string letters_of(std::string_view text) {
  std::u32string letters = base::code_points(text);
  for (char32_t& letter : letters) letter = std::max(letter, U' ');
  return letters;
}

bool has_glyph(char32_t letter) { return FT_Get_Char_Index(face_for(letter, {}).face, letter) != 0; }

double advance(char32_t letter, const Font& font) {
  auto& [face, advances] = face_for(letter, font);
  const auto [known, fresh] = advances.try_emplace(letter);
  if (fresh && FT_Load_Char(face, letter, FT_LOAD_NO_SCALE) == 0)
    known->second = static_cast<double>(face->glyph->metrics.horiAdvance) / face->units_per_EM;
  return known->second * font.size;
}

Glyph rasterize(char32_t letter, const Font& font, double shift) {
  constexpr FT_Fixed one = 0x10000;
  FT_Face face = face_for(letter, font).face;
  FT_Vector pen{std::lround(shift * 64), 0};
  FT_Matrix lean{one, font.italic ? std::lround(italic_slant * one) : 0, 0, one};
  FT_Set_Transform(face, &lean, &pen);
  if (FT_Set_Char_Size(face, 0, std::lround(font.size * 64), 72, 72) != 0 ||
      FT_Load_Char(face, letter, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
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
