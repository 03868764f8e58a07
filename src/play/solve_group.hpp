#pragma once

#include "play/groups.hpp"
#include "play/play.hpp"

namespace play {

/// Solves chains that share joints as one body, blends them, and measures the result. Each has its goal and
/// its weight, and unless it is on the rig its limb. `skeleton` is the rig's, in metres; its pose is
/// `frame.locals`.
void solve_group(const Group& group, const ChainIndex& index, const ik::Skeleton& skeleton,
                 const Tracing& tracing, base::Stop stop, Frame& frame);

}  // namespace play
