#include "ik/core/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace ik::detail {
namespace {

/// Turns two rows in their plane until they are square to each other. Returns false if they were already.
bool orthogonalize(Matrix& matrix, Vector& vector, std::size_t i, std::size_t j) {
  const std::span<double> a = matrix.row(i);
  const std::span<double> b = matrix.row(j);
  const double aa = dot(a, a);
  const double bb = dot(b, b);
  const double ab = dot(a, b);
  if (std::abs(ab) <= 4 * std::numeric_limits<double>::epsilon() * std::sqrt(aa * bb)) return false;
  const double cotangent = (bb - aa) / (2 * ab);  // Of twice the angle.
  const double tangent = std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::hypot(1.0, cotangent));
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  const auto turn = [cosine, sine = cosine * tangent](double& x, double& y) {
    y = sine * std::exchange(x, cosine * x - sine * y) + cosine * y;
  };
  for (std::size_t k = 0; k < a.size(); ++k) turn(a[k], b[k]);
  turn(vector[i], vector[j]);
  return true;
}

}  // namespace

void times_own_transpose(const Matrix& matrix, Matrix& product) {
  product.set_zero(matrix.rows, matrix.rows);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j <= i; ++j) product(i, j) = dot(matrix.row(i), matrix.row(j));
  }
}

void solve_symmetric(Matrix& matrix, Vector& vector) {
  // A = L Lᵀ. The diagonal holds one over L's own, since it is only ever divided by.
  const std::size_t n = vector.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double rest = matrix(i, j) - dot(matrix.row(i).first(j), matrix.row(j));
      matrix(i, j) = j < i ? rest * matrix(j, j) : 1 / std::sqrt(rest);
    }
    vector[i] = (vector[i] - dot(matrix.row(i).first(i), vector)) * matrix(i, i);
  }
  for (std::size_t i = n; i-- > 0;) {
    for (std::size_t k = i + 1; k < n; ++k) vector[i] -= matrix(k, i) * vector[k];
    vector[i] *= matrix(i, i);
  }
}

double decompose(Matrix& matrix, Vector& vector) {
  constexpr int most_sweeps = 30;
  bool turned = true;
  for (int sweep = 0; turned && sweep < most_sweeps; ++sweep) {
    turned = false;
    for (std::size_t i = 0; i < matrix.rows; ++i) {
      for (std::size_t j = i + 1; j < matrix.rows; ++j)
        turned = orthogonalize(matrix, vector, i, j) || turned;
    }
  }
  double largest2 = 0;
  for (std::size_t i = 0; i < matrix.rows; ++i)
    largest2 = std::max(largest2, dot(matrix.row(i), matrix.row(i)));
  return std::sqrt(largest2);
}

}  // namespace ik::detail
