#pragma once

// What a rig's clips show about its joints.

#include "scene/world.hpp"

namespace scene {

/// A node's turns from rest, in rest-pose coordinates, at the keys of the chosen clip, or with none chosen of
/// every clip. With no keys it is the one turn of the rest pose.
std::vector<Quat> turns_in_clips(const RigUse& use, int node);

}  // namespace scene
