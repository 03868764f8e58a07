#pragma once

// The scene that an image carries. An image gets published, so it holds only what remakes its picture.

#include "os/files.hpp"
#include "scene/scene.hpp"

namespace store {

/// The JSON for an image of `shown` at `destination`.
std::string image_text(const scene::Scene& shown, const os::Path& destination);

/// A sentence for each thing that the image must carry although its picture does not show it.
std::vector<std::string> unseen_contents(const scene::Scene& shown, const os::Path& destination);

/// What `written` holds and an image of `shown` would not, such as "its hidden notes"; empty if nothing.
std::string_view left_out_of_image(const scene::Scene& written, const scene::Scene& shown);

}  // namespace store
