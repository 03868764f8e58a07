#include "picture/font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <cmath>
#include <deque>
#include <unordered_map>

#include "assets.hpp"
#include "base/error.hpp"

namespace picture {

struct Typeface {
  std::string_view file;
  std::shared_ptr<const std::string> owner;  ///< Of `file`, unless that is embedded.
  FT_Face face = nullptr;
  mutable std::unordered_map<char32_t, double> advances;  ///< In ems.
};

namespace {

struct Faces {
  FT_Library library = nullptr;
  std::deque<Typeface> all;  ///< The regular, the bold and the one for code come first.

  Faces() {
    FT_Init_FreeType(&library);
    for (const Font& font : {Font{}, Font{.bold = true}, Font{.code = true}}) open(font_file(font), nullptr);
  }
  Faces(const Faces&) = delete;
  ~Faces() { FT_Done_FreeType(library); }

  const Typeface* open(std::string_view file, std::shared_ptr<const std::string> owner) {
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                           static_cast<FT_Long>(file.size()), 0, &face) != 0)
      base::fail("not a TrueType or OpenType font");
    if (!FT_IS_SCALABLE(face) || !face->charmap || face->units_per_EM == 0) {
      FT_Done_Face(face);
      base::fail("this font has no outlines for Unicode text");
    }
    return &all.emplace_back(Typeface{file, std::move(owner), face});
  }
};

Faces& faces() {
  static Faces known;
  return known;
}

const Typeface& face_for(char32_t letter, const Font& font) {
  const auto& all = faces().all;
  for (const Typeface* wanted : {font.face, &all[font.bold ? 1 : 0]}) {
    if (wanted && !font.code && FT_Get_Char_Index(wanted->face, letter) != 0) return *wanted;
  }
  return all[2];
}

}  // namespace

const Typeface* typeface_of(const std::shared_ptr<const std::string>& bytes) {
  for (const Typeface& known : faces().all) {
    if (known.owner == bytes || known.file == *bytes) return &known;
  }
  return faces().open(*bytes, bytes);
}

std::string_view file_of(const Typeface& face) { return face.file; }

GlyphPlace find_glyph(char32_t letter, const Font& font) {
  const Typeface& found = face_for(letter, font);
  return {found.file, FT_Get_Char_Index(found.face, letter), font.bold && &found == font.face};
}

std::string_view font_file(const Font& font) {
  return assets::files().at(font.code   ? "DejaVuSansMono.ttf"
                            : font.bold ? "Inter-SemiBold.otf"
                                        : "Inter-Regular.otf");
}

bool has_glyph(char32_t letter, const Font& font) { return find_glyph(letter, font).index != 0; }

double advance(char32_t letter, const Font& font) {
  auto& [file, owner, face, advances] = face_for(letter, font);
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
      FT_Load_Char(face, letter, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
    return {};
  }
  if (find_glyph(letter, font).thickened)
    FT_Outline_Embolden(&face->glyph->outline, std::lround(thickening * font.size * 64));
  if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0) return {};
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
