#pragma once

#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace lesson {

using scene::Asks;

/// Stands before the rest of an untitled lesson's id.
inline constexpr std::string_view untitled_prefix = "untitled ";

/// What a student's progress is kept under.
std::string id_of(const scene::Scene& lesson);
const std::string& id_of(const scene::Exercise& exercise);

Asks kind_of(const scene::Exercise& exercise);

/// `scene` is on the exercise's page. Throws base::Error naming the field.
void check_exercise(const scene::Scene& scene, const scene::Exercise& exercise);

/// The first of the open exercise's `keep` that is no longer as in `authored`, the page as its author set it.
/// Empty if all are.
std::string first_changed(const scene::Scene& scene, const scene::Scene& authored);

/// Whether the state that the open exercise asks for has come about, with nothing changed that it keeps.
bool is_brought_about(const scene::Scene& scene, const scene::Scene& authored, const play::Frame& frame);

/// A number as people type it: with a decimal comma, a true minus sign, or a unit after it. Millimetres and
/// centimetres become metres.
std::optional<double> typed_number(std::string_view typed);

bool is_right_number(const scene::Exercise& exercise, const play::Frame& frame, double answer);

}  // namespace lesson
