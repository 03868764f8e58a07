#pragma once

#include <span>

#include "rig/rig.hpp"

namespace rig {

struct PosedVertex {
  glm::vec3 position;
  glm::vec3 normal;  ///< Not of unit length.
  glm::vec2 uv;
  glm::vec3 color;
};

/// Each vertex blended between its bones' matrices[node] * inverse_bind, then scaled.
std::vector<PosedVertex> pose_mesh(const Mesh& mesh, std::span<const ik::Mat4> matrices, double scale = 1);

/// Sets every normal from the triangles that share the vertex, anticlockwise seen from outside.
void compute_normals(Mesh& mesh);

}  // namespace rig
