#pragma once

// Text in SVG files, and the scene that such a file carries.

#include <optional>
#include <string>
#include <string_view>

namespace scene {

/// Safe between tags and in quoted attributes. What XML cannot hold becomes a space.
std::string escape_xml(std::string_view text);

std::string svg_metadata(std::string_view scene_json);
std::optional<std::string> scene_in_svg(std::string_view svg);

}  // namespace scene
