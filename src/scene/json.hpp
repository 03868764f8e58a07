#pragma once

#include "scene/field.hpp"

namespace scene {

inline constexpr std::size_t max_scene_megabytes = 16;

/// Replaces the field's value. Throws base::Error naming `path`, or the place below it, and what is allowed.
void read_json(const Field& field, std::string_view json, const std::string& path = "");

/// Leaves out what is at its default. Numbers read back exactly.
std::string write_json(const Field& field);

/// Sets the field at `path` from JSON. Text that is not JSON is taken as a string, and text fields take any
/// unquoted value as it stands. A chain, a body or a prop can be added or removed by its name.
void set_field(Scene& scene, std::string_view path, std::string_view value);

/// Whether it is JSON only because comments are allowed.
bool has_comments(std::string_view json);

/// Valid JSON in the one spelling that a Patch keeps.
std::string compact(std::string_view json);

/// The same, where text that is not JSON is taken as a string.
std::string as_json(std::string_view text);

/// As a JSON string.
std::string quote(std::string_view text);

}  // namespace scene
