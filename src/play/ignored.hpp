#pragma once

#include "play/frame.hpp"

namespace play {

/// The fields of a chain that are set and have no say, given the settings that its group was solved with.
/// `own_tolerance` is whether its tolerances were kept even so.
std::vector<Ignored> ignored_fields(const World& world, const Chain& chain, const Tuning& used,
                                    bool own_tolerance);

}  // namespace play
