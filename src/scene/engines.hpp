#pragma once

// What a chain can be in each engine.

#include "scene/world.hpp"

namespace scene {

inline bool in_engine(const Tuning& tuning) { return ik::is_engine(tuning.variant); }

/// The variant's own solvers that can take this chain.
std::vector<ik::Solver> solvers_for(const World& world, const Chain& chain, ik::Variant variant);

/// The chain's settings under another variant, with the nearest solver that it has. Throws base::Error,
/// saying why, if it has none for this chain.
Tuning with_variant(const World& world, const Chain& chain, ik::Variant variant);

/// Throws base::Error unless the engine has this solver, and it can take the chain.
void check_engine(const World& world, const Chain& chain, const Tuning& tuning);

/// The engine's name for a setting; empty if it has none of its own.
std::string_view parameter_name(const Tuning& tuning, std::string_view key);

}  // namespace scene
