#pragma once

#include <span>

#include "rig/rig.hpp"

namespace rig {

/// Each vertex in the world, blended between its bones' world[node] * inverse_bind as the GPU does it.
std::vector<glm::vec3> skin_positions(const Mesh& mesh, std::span<const ik::Mat4> world_matrices);

/// Sets every normal from the triangles that share the vertex, anticlockwise seen from outside.
void compute_normals(Mesh& mesh);

}  // namespace rig
