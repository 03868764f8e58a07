#pragma once

#include "picture/picture.hpp"

namespace web {

/// The shapes as JSON for web/paint.js. A bitmap is given by its address, so the picture must outlive it.
std::string shapes_json(const picture::Picture& picture);

/// The font as CSS has it.
std::string css_font(const picture::Font& font);

}  // namespace web
