#pragma once

// A small project that plays one chain of a scene with an engine's own solver.

#include "export/engines.hpp"
#include "os/files.hpp"
#include "scene/scene.hpp"

namespace bake {

/// `exported` is the chain's export for that engine. The folder may be new, empty, or hold an earlier project
/// that nobody has changed. Otherwise this throws base::Error, and writes nothing.
void write_project(const std::string& chain, exporter::Engine engine, const exporter::Export& exported,
                   const os::Path& folder, bool force = false);

}  // namespace bake
