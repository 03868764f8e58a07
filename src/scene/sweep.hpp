#pragma once

// A sweep is a scene at several values of one field.

#include "scene/field.hpp"

namespace scene {

/// The scene as one value or one combination of a sweep has it, ready to play, with no sweep or lesson of its
/// own. A chain that is moved to an engine that lacks its solver gets the nearest one. Throws base::Error.
Scene swept(Scene scene, const Patch& values);

/// Throws base::Error naming the place of any value that the scene cannot take.
void check_sweep(const Scene& scene);

/// The chain that a sweep's field belongs to, if any.
std::optional<std::size_t> swept_chain(const Scene& scene);

/// What the table says of the field at `path`, and whether it takes whole numbers.
struct FieldKind {
  Info info;
  bool is_number = false;
  bool whole = false;
};
FieldKind kind_at(Scene scene, std::string_view path);

/// Such as "2 mm" or "ccd".
std::string value_label(const FieldKind& kind, const Value& value);
/// With the field's name: "Tolerance 2 mm" or "Solver: ccd".
std::string setting_label(const FieldKind& kind, const Value& value);

std::optional<double> number_in(const Value& value);

/// About `count` values along the field's slider, or round `present` if it has none.
std::vector<double> spread_values(const FieldKind& kind, double present, int count);

}  // namespace scene
