#pragma once

#include <string>
#include <string_view>

#include "picture/theme.hpp"

namespace web {

/// Text with the marks of base/markup.hpp. Formulas become MathML, and everything else stays text.
std::string to_html(std::string_view marked);

/// `<name class="kind">inside</name>`, or nothing if `inside`, which is HTML, is empty.
std::string element(std::string_view name, std::string_view kind, std::string_view inside);

/// The theme's roles as CSS variables.
std::string css_variables(const picture::Theme& theme);

}  // namespace web
