#pragma once

#include "play/frame.hpp"

namespace play {

/// Gives each of the group's chains its `solutions`. A body of very many joints gets none.
void find_solutions(const GroupFrame& group, Frame& frame);

}  // namespace play
