#pragma once

// A recording carries its scene in a last block, which players pass over.

#include <optional>
#include <string>
#include <string_view>

namespace image {

// These give nothing for an empty scene.
/// An application extension. It goes before the file's last byte.
std::string gif_block(std::string_view scene);
/// A `free` box.
std::string mp4_block(std::string_view scene);
/// A Void element.
std::string webm_block(std::string_view scene);

std::optional<std::string> scene_in_recording(std::string_view bytes);

}  // namespace image
