#pragma once

// What a chain can be in each engine.

#include "scene/field.hpp"

namespace scene {

inline bool in_engine(const Tuning& tuning) { return ik::is_engine(tuning.variant); }

/// The variant's own solvers that can take this chain.
std::vector<ik::Solver> solvers_for(const World& world, const Chain& chain, ik::Variant variant);

/// The chain's settings under another variant, with the nearest solver that it has. Throws base::Error,
/// saying why, if it has none for this chain.
Tuning with_variant(const World& world, const Chain& chain, ik::Variant variant);

/// Throws base::Error unless the engine has this solver, and it can take the chain.
void check_engine(const World& world, const Chain& chain, const Tuning& tuning);

/// A setting as an engine states it. The panels and the export both read this.
struct Parameter {
  std::string_view key;
  std::string_view name;
  bool reversed = false;  ///< The engine's value is 1 less iklab's, or its opposite.
  std::string_view help;  ///< Where iklab's own would mislead.
  std::optional<Range> slider;

  /// From iklab's value to the engine's, or back.
  double convert(double value) const { return reversed ? 1 - value : value; }
  bool convert(bool value) const { return value != reversed; }
};

/// Null if the settings are in no engine, or it has no name of its own for this one.
const Parameter* parameter_of(const Tuning& tuning, std::string_view key);

}  // namespace scene
