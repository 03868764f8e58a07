#include "rig/import/decompose.hpp"

#include <glm/gtc/quaternion.hpp>

namespace rig {

ik::Transform decompose(const ik::Mat4& matrix) {
  glm::dmat3 axes(matrix);
  ik::Vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) axes[i] = scale[i] != 0 ? axes[i] / scale[i] : glm::dmat3(1)[i];
  return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

}  // namespace rig
