#pragma once

// Simple solids as the corners of their triangles, anticlockwise seen from outside.

#include <vector>

#include "ik/math.hpp"

namespace rig {

/// About the origin.
std::vector<glm::vec3> box(const ik::Vec3& size);

std::vector<glm::vec3> cylinder(const ik::Vec3& from, const ik::Vec3& to, double radius);

/// With both ends together it is a ball.
std::vector<glm::vec3> capsule(const ik::Vec3& from, const ik::Vec3& to, double radius);

}  // namespace rig
