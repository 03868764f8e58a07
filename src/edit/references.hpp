#pragma once

// Everything in a scene that names a chain, kept true when the chain is renamed or removed. In a lesson that
// includes the open page's words, controls and exercise.

#include "scene/scene.hpp"

namespace edit {

void rename_chain(scene::Scene& scene, std::size_t chain, const std::string& name);

/// A live value of the chain stays in its text in square brackets. An exercise about the chain becomes the
/// page's "Try it".
void remove_chain(scene::Scene& scene, std::size_t chain);

}  // namespace edit
