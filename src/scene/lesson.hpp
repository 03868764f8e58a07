#pragma once

#include "scene/scene.hpp"

namespace scene {

/// Puts the scene back as its author wrote it, then applies page `number`, counted from 1.
void turn_page(Scene& scene, int number);

/// Checks that every page gives a valid scene and offers controls that exist. Throws base::Error.
void check_pages(const Scene& scene);

const Page* open_page(const Scene& scene);

}  // namespace scene
