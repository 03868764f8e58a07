#include "ik/core/stretch.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "ik/core/constants.hpp"

namespace ik::detail {
namespace {

double size_of(const Mat3& matrix) {
  return std::sqrt(squared(matrix[0]) + squared(matrix[1]) + squared(matrix[2]));
}

/// A squashed space has no even part, and is all stretch.
double even_part(const Mat3& matrix) {
  const double scale = mean_scale(matrix);
  return scale == 0 ? 1 : scale;
}

}  // namespace

Mat4 matrix_of(const Transform& transform) {
  Mat4 matrix = glm::mat4_cast(glm::normalize(transform.rotation));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = glm::dvec4(transform.translation, 1);
  return matrix;
}

double mean_scale(const Mat3& matrix) {
  constexpr double squashed = 1e-5;  // Of the axes' lengths: the cube root of a determinant's rounding.
  const double scale = std::cbrt(glm::determinant(matrix));
  return std::abs(scale) > squashed * size_of(matrix) ? scale : 0;
}

// Newton's polar decomposition, which doubles its digits with each step.
Quat rotation_of(const Mat3& matrix) {
  constexpr int most_steps = 50;
  const double scale = mean_scale(matrix);
  if (scale == 0) return no_turn;
  Mat3 nearest = matrix / scale;
  for (int i = 0; i < most_steps; ++i) {
    const Mat3 change = (glm::transpose(glm::inverse(nearest)) - nearest) / 2.0;
    nearest += change;
    if (size_of(change) < negligible) break;
  }
  return glm::normalize(glm::quat_cast(nearest));
}

double most_stretch(const Mat3& matrix) {
  const Mat3 gram = glm::transpose(matrix) * matrix;
  double most = 0;
  for (int i = 0; i < 3; ++i) most = std::max(most, glm::dot(glm::abs(gram[i]), Vec3(1)));
  return std::sqrt(most);
}

// With the joint's rotation q, its node's own rotation is B⁻¹ q B R, where B is its basis and R its rest
// rotation. So what comes after q is B R S, with S its scale: that takes a child's translation to its offset.
// Less the child's basis and even scale, it is also the child's stretch.
void shape_cut(Cut& cut, const Mat4& posed_parent) {
  const Mat3 posed_axes(posed_parent);
  cut.rotation = glm::normalize(rotation_of(posed_axes) * glm::conjugate(cut.bases[0]));
  cut.origin = transform_point(posed_parent, cut.binds[0].translation);
  cut.is_rigid = true;
  for (std::size_t j = 0; j < cut.joints.size(); ++j) {
    const int parent = cut.joints[j].parent;
    const Mat3 before =
        j == 0 ? glm::mat3_cast(glm::conjugate(cut.rotation)) * posed_axes
               : glm::mat3_cast(cut.bases[parent]) * Mat3(matrix_of(cut.binds[parent])) * cut.scales[parent];
    cut.scales[j] = even_part(before);
    cut.joints[j].offset = j == 0 ? Vec3(0) : before * cut.binds[j].translation;
    cut.stretches[j] = before * glm::mat3_cast(glm::conjugate(cut.bases[j])) / cut.scales[j];
    cut.shift_axes[j] = before;
    cut.is_rigid = cut.is_rigid && size_of(cut.stretches[j] - Mat3(1)) < rounding;
  }
}

}  // namespace ik::detail
