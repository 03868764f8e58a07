#pragma once

#include "play/frame.hpp"

namespace play {

/// Whether the solver keeps to all of a limit, a hinge's range included.
bool takes_whole(const ik::SolverInfo& solver, const std::optional<Limit>& limit);

/// The fields of a chain that are set and have no say, given the settings that its group was solved with.
/// `own_tolerance` is whether its tolerances were kept even so.
std::vector<Ignored> ignored_fields(const World& world, const Chain& chain, const Tuning& used,
                                    bool own_tolerance);

}  // namespace play
