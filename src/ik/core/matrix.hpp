#pragma once

#include <span>
#include <vector>

// The little dense algebra that Jacobian steps need, in memory that is reserved beforehand.

namespace ik::detail {

using Vector = std::vector<double>;

struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  Vector values;  ///< Row by row.

  void set_zero(std::size_t row_count, std::size_t column_count) {
    rows = row_count;
    columns = column_count;
    values.assign(rows * columns, 0);
  }
  double& operator()(std::size_t i, std::size_t j) { return values[i * columns + j]; }
  std::span<double> row(std::size_t i) { return {values.data() + i * columns, columns}; }
  std::span<const double> row(std::size_t i) const { return {values.data() + i * columns, columns}; }
};

inline double dot(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

inline void add_scaled(std::span<double> sum, std::span<const double> term, double scale) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += term[i] * scale;
}

/// The lower triangle of M Mᵀ.
void times_own_transpose(const Matrix& matrix, Matrix& product);

/// Replaces `vector` by A⁻¹ `vector`, by Cholesky's method, which uses up the lower triangle of A. The result
/// is not finite unless A is positive definite.
void solve_symmetric(Matrix& matrix, Vector& vector);

/// The singular value decomposition M = U S Vᵀ, by Hestenes' one-sided Jacobi method. Replaces M by S Vᵀ and
/// `vector` by Uᵀ `vector`. The rows' lengths are the singular values; returns the largest.
double decompose(Matrix& matrix, Vector& vector);

}  // namespace ik::detail
