#pragma once

#include <optional>
#include <span>

#include "rig/rig.hpp"

namespace rig {

/// Some exporters store one motion as a clip a joint. If several clips move nodes, and no two move the same
/// channel of one, this is the clip "all", which plays them together.
std::optional<Clip> union_of_clips(std::span<const Clip> clips);

}  // namespace rig
