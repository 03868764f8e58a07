#pragma once

// Measuring, breaking and writing text, which may hold the marks of base/markup.hpp.

#include "picture/formula.hpp"

namespace picture {

/// One line.
TextBox typeset(std::string_view text, const Font& font);
double text_width(std::string_view text, const Font& font);

/// Broken at spaces and newlines, but never inside a formula.
std::vector<std::string> wrap(std::string_view text, const Font& font, double width);

/// Plain text is cut short with an ellipsis if it is too wide.
std::string shorten(std::string text, const Font& font, double width);

/// Up to a fifth smaller, if that helps the text to fit.
Font shrink_to_fit(std::string_view text, Font font, double width);

enum class Align { left, center, right };

/// The room that a line takes with its middle height at y = 0, from x = 0.
Rect extent_of(const TextBox& line, const Font& font);

/// Text whose middle height is at `at`. Returns its box.
Rect write(Picture& picture, const Vec2& at, std::string_view text, const Font& font, Color color,
           Align align = Align::left);

}  // namespace picture
