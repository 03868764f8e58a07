#pragma once

// What each engine's importer calls a chain's joints, root first.

#include "play/frame.hpp"

namespace exporter {

/// A joint of a chain that is on no rig, in exports and in baked files.
std::string plain_joint_name(const scene::Chain& chain, std::size_t joint);

/// As the file has them, which is how Unity and ozz keep them.
std::vector<std::string> file_names(const scene::World& world, const scene::Chain& chain);

std::vector<std::string> godot_names(const scene::World& world, const scene::Chain& chain);

/// What Unreal's importer makes of a name in the file.
std::string unreal_name(const std::string& name);

/// None if the loader would number any of them, since that depends on the order in which it loads.
std::optional<std::vector<std::string>> threejs_names(const scene::World& world, const scene::Chain& chain);

/// Whether the file leaves one of the chain's joints without a name, so that iklab has made one up.
bool has_unnamed(const scene::World& world, const scene::Chain& chain);

/// Whether two of the rig's joints have the name of one of the chain's in the file.
bool has_namesake(const scene::World& world, const scene::Chain& chain);

}  // namespace exporter
