#pragma once

// Checks on what authors write: its formulas and its live values.

#include "scene/scene.hpp"

namespace lesson {

/// Each text that the scene draws, and each of the page's, with its place.
std::vector<std::pair<std::string, std::string>> texts_of(const scene::Scene& scene,
                                                          const scene::Page& page = {});

/// Throws base::Error naming `place`, and a formula that cannot be read or a placeholder that names nothing.
void check_text(const scene::Scene& scene, std::string_view place, std::string_view text);

/// Outside a lesson's pages only formulas are refused, since a note may outlive the chain that it names.
void check_formulas(const scene::Scene& scene);

/// What to tell whoever opens the scene: what was not read of its rig, and each text that is shown as it was
/// typed where its author may have meant something else.
std::vector<std::string> warnings_of(const scene::Scene& scene);

}  // namespace lesson
