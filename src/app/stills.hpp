#pragma once

// One moment as the bytes of a file.

#include <functional>

#include "gl/painter.hpp"
#include "os/files.hpp"
#include "picture/frame_sequence.hpp"

namespace app {

/// Called only when something must be painted, since a display takes time to open.
using GetPainter = std::function<gl::Painter&()>;

/// The scene for an image at `path` to carry. `notes` gets a sentence for what in it the picture does not
/// show.
std::string embedded_scene(const scene::Scene& source, const os::Path& path, std::vector<std::string>& notes);

std::string svg_of(const picture::FrameSequence& sequence, std::string_view scene_json);

/// `extension` is ".png", ".svg" or ".pdf".
std::string still_of(const picture::FrameSequence& sequence, std::string_view extension,
                     std::string_view scene_json, const GetPainter& painter);

}  // namespace app
