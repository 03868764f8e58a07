#pragma once

#include <functional>

#include "play/frame.hpp"

namespace play {

using TextSink = std::function<void(std::string_view)>;

/// One line of `iklab solve`'s output, at full precision. It comes in parts, since a trace can be huge.
void write_frame_json(const Frame& frame, bool with_trace, const TextSink& write);

}  // namespace play
