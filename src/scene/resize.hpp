#pragma once

#include "scene/scene.hpp"

namespace scene {

/// Makes the whole scene `factor` times as large about the origin, the rig and the camera included.
/// Tolerances stay, since they say what is good enough in metres.
void resize(Scene& scene, double factor);

}  // namespace scene
