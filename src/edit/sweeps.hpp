#pragma once

// Making a sweep, and changing it.

#include "edit/session.hpp"
#include "scene/field.hpp"

namespace edit {

/// Sweeps one of the scene's numbers over a few values along its slider. Throws base::Error if it is no
/// field that a sweep can vary.
void start_sweep(Session& session, const scene::Field& field, scene::SweepAs as);

/// Shows the sweep in another way. Values that were chosen for the user are chosen again to suit it.
void show_sweep_as(scene::Scene& scene, scene::SweepAs as);

/// The sweep's values as they are typed, and back. Reading throws base::Error.
std::string values_text(const scene::Scene& scene);
std::vector<scene::Value> read_values(const scene::Scene& scene, std::string_view text);

/// Every value of a chain's "solver" or "variant" that a chart could have a curve for.
scene::Variable curves_for(const scene::Scene& scene, std::size_t chain, std::string_view key);

}  // namespace edit
