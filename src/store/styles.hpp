#pragma once

#include "os/files.hpp"
#include "scene/style.hpp"

namespace store {

/// A JSON file, or the built-in "grey" or "colour-blind". Throws base::Error naming the file and the place in
/// it.
scene::Style open_style(const std::string& source);

/// The font's path as a file at `destination` holds it; empty with no font.
std::string font_path_from(const scene::Style& style, const os::Path& destination);

/// The JSON for a file at `destination`.
std::string style_text(scene::Style style, const os::Path& destination);

/// Reads the font that the style names from `folder`, if it names one. Throws base::Error.
void read_font(scene::Style& style, const os::Path& folder = {});

}  // namespace store
