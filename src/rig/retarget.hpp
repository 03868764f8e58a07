#pragma once

// One rig's clips on another's skeleton.

#include "rig/rig.hpp"

namespace rig {

/// `rig` with the clips of `source` before its own. Joints are matched by name, whatever their prefix, or by
/// the files' humanoid tables. A warning names those that do not match. Throws base::Error for another
/// skeleton.
Rig with_clips_of(Rig rig, const Rig& source);

}  // namespace rig
