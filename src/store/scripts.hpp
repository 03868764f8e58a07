#pragma once

// The Lua files that a scene names.

#include "os/files.hpp"
#include "scene/scene.hpp"

namespace store {

/// A file that ends in .lua, from `folder`; or a starter, such as "starter:ccd".
scene::ScriptFile read_script(const std::string& name, const os::Path& folder = {});

/// Fills in `script_files`, for the scene and for each of its pages.
void read_scripts(scene::Scene& scene, const os::Path& folder);

/// Rewrites the scene's JSON for a file at `destination`: each script is named by its path from there or,
/// with `carried`, replaced by its text. It works on the text, since pages keep their changes as JSON.
std::string place_scripts(std::string json, const scene::Scene& scene, const os::Path& destination,
                          bool carried);

}  // namespace store
