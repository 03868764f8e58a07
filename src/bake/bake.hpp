#pragma once

#include "bake/motion.hpp"
#include "base/job.hpp"
#include "os/files.hpp"
#include "scene/world.hpp"

namespace bake {

/// Throws base::Error for one of the scene's own files, and for a .vrm from a rig that is none.
void check_destination(const scene::World& world, const os::Path& path);

/// The bytes of a .glb that holds the solved motion as a clip, in metres. A glTF rig keeps all else that is
/// in its file. With no name the clip is the rig's own with "-ik" after it, or "ik". Throws base::Error if
/// the name is taken.
base::Job<std::string> bake(scene::World world, std::string clip_name, Travel travel = Travel::root_motion,
                            base::Stop stop = {});

}  // namespace bake
