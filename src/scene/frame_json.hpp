#pragma once

#include "scene/frame.hpp"

namespace scene {

/// One line of `iklab solve`'s output, at full precision.
std::string frame_json(const Frame& frame, bool with_trace);

}  // namespace scene
