#pragma once

#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace lesson {

/// Puts the scene back as its author wrote it, then applies page `number`, counted from 1.
void turn_page(scene::Scene& scene, int number);

/// Checks that every page gives a valid scene, and names only controls and values that exist. Throws
/// base::Error.
void check_pages(const scene::Scene& scene, scene::RigLoader load_rig);

/// Makes the open page set the scene as it is now.
void keep_as_page(scene::Scene& scene);

/// Adds a page after the open one, which shows the scene as it is now, and opens it. A scene that is no
/// lesson becomes one.
void add_page(scene::Scene& scene);

const scene::Page* open_page(const scene::Scene& scene);

}  // namespace lesson
