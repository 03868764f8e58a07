#pragma once

#include "ik/core/jacobian.hpp"

// Damped least squares. Make large turns costly, by minimising
//
//     |J Δθ − e|² + λ² |Δθ|²
//
// The gradient is zero where (JᵀJ + λ²I) Δθ = Jᵀe. That has one equation for each joint. The same Δθ comes
// from one equation for each coordinate of e:
//
//     Δθ = Jᵀ (JJᵀ + λ²I)⁻¹ e
//
// Along a direction with the singular value σ, the pseudoinverse's 1/σ becomes σ / (σ² + λ²), which is never
// above 1/2λ. With λ = 0 at a singularity the matrix has no inverse, and the result is not finite.

namespace ik::classic {

using detail::Jacobian, detail::Matrix, detail::Vector;

inline void dls(Jacobian& J, const Vector& e, double lambda, Vector& delta_theta) {
  if (!J.is_dense()) return J.damped_least_squares_by_joint(e, lambda, delta_theta);

  Matrix& A = J.matrix_scratch();
  detail::times_own_transpose(J.entries(), A);
  for (std::size_t i = 0; i < e.size(); ++i) A(i, i) += lambda * lambda;

  Vector& f = J.row_scratch() = e;
  detail::solve_symmetric(A, f);
  J.transposed_times(f, delta_theta);
}

}  // namespace ik::classic
