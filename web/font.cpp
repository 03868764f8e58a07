// picture/font.hpp with the browser's fonts, so that a page carries none of iklab's.

#include "picture/font.hpp"

#include <map>

#include "web/player/shapes.hpp"

/// The width of a letter in a CSS font. imports.js provides it.
extern "C" double iklab_measure(char32_t letter, const char* font);

namespace picture {

struct Typeface {
  std::string family;
};

const Typeface* typeface_of(const std::shared_ptr<const std::string>& bytes) {
  static std::map<std::string, Typeface> known;
  return &known.try_emplace(*bytes, Typeface{*bytes}).first->second;
}

std::string_view file_of(const Typeface& face) { return face.family; }

double advance(char32_t letter, const Font& font) {
  constexpr double measured_size = 100;
  static std::map<std::tuple<char32_t, bool, bool, bool, const Typeface*>, double> ems;
  const auto [known, fresh] = ems.try_emplace({letter, font.bold, font.italic, font.code, font.face});
  if (fresh)
    known->second =
        iklab_measure(letter,
                      web::css_font({measured_size, font.bold, font.italic, font.code, font.face}).c_str()) /
        measured_size;
  return known->second * font.size;
}

}  // namespace picture
