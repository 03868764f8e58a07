#pragma once

// A small project that plays the chains of an export with an engine's own solver.

#include "export/engines.hpp"
#include "os/files.hpp"
#include "scene/scene.hpp"

namespace bake {

/// `exported` is the export for that engine. The folder may be new, empty, or hold an earlier project
/// that nobody has changed. Otherwise this throws base::Error, and writes nothing.
void write_project(exporter::Engine engine, const exporter::Export& exported, const os::Path& folder,
                   bool force = false);

}  // namespace bake
