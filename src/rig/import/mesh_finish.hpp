#pragma once

// The steps that every format's meshes share.

#include "rig/rig.hpp"

namespace rig {

/// Where a reader starts from, before `add_weight`.
inline constexpr Vertex unweighted_vertex{.weights = {0, 0, 0, 0}};

/// A vertex keeps its four strongest bones. It is a warning if one that matters is lost.
void add_weight(Vertex& vertex, std::size_t bone, double weight, std::vector<std::string>& warnings);

/// Joins equal vertices, drops unused ones and unused bones, and makes each vertex's weights add up to 1.
/// A vertex with no weight follows the node `carrier`.
void finish_mesh(Mesh& mesh, int carrier);

/// From 0 to 1; 0 for NaN.
float unit_range(double number);

}  // namespace rig
