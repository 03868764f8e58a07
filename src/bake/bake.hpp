#pragma once

#include "base/job.hpp"
#include "scene/world.hpp"

namespace bake {

/// The bytes of a .glb that holds the solved motion as a clip. A glTF rig keeps all else that is in its file.
/// With no name the clip is the rig's own with "-ik" after it, or "ik". Throws base::Error if the name is
/// taken.
base::Job<std::string> bake(scene::World world, std::string clip_name, base::Stop stop = {});

}  // namespace bake
