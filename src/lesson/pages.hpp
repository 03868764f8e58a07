#pragma once

#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace lesson {

/// Puts the scene back as its author wrote it, then applies page `number`, counted from 1.
void turn_page(scene::Scene& scene, int number);

/// Checks that every page gives a valid scene and offers controls that exist. Throws base::Error.
void check_pages(const scene::Scene& scene, scene::RigLoader load_rig);

const scene::Page* open_page(const scene::Scene& scene);

}  // namespace lesson
