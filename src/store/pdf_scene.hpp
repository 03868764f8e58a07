#pragma once

// The scene that a PDF carries, as comment lines before its last cross-reference pointer.

#include <optional>
#include <string>
#include <string_view>

namespace store {

std::string with_scene(std::string pdf, std::string_view json);
std::optional<std::string> scene_in_pdf(std::string_view pdf);

}  // namespace store
