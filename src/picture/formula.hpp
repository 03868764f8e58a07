#pragma once

#include "base/tex.hpp"
#include "picture/picture.hpp"

namespace picture {

/// Letters and rules, measured from the left end of their baseline. They have no colour yet.
struct TextBox {
  double width = 0;
  double ascent = 0;
  double descent = 0;
  std::vector<Text> runs;
  std::vector<Line> rules;

  /// Adds another box with its origin at `at`, and grows to hold it.
  void place(TextBox box, const Vec2& at);
  void append(TextBox box) { place(std::move(box), {width, 0}); }
};

/// Control characters count as spaces.
std::u32string letters_of(std::string_view text);

TextBox set_letters(std::string text, const Font& font);
TextBox set_formula(const base::Formula& formula, const Font& font);

}  // namespace picture
