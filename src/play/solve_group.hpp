#pragma once

#include "play/play.hpp"

namespace play {

/// Solves chains that share joints as one body, blends them, and measures the result. Each has its goal and
/// its weight.
void solve_group(GroupFrame& group, const Tracing& tracing, base::Stop stop, Frame& frame);

}  // namespace play
