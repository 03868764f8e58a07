#pragma once

#include "ik/core/jacobian.hpp"

// The pseudoinverse method. Of all the Δθ that bring J Δθ closest to e, take the smallest:
//
//     Δθ = J⁺e
//
// With the singular value decomposition J = Σ σᵢ uᵢ vᵢᵀ, that is
//
//     Δθ = Σ (uᵢ · e / σᵢ) vᵢ        over the σᵢ that are not zero
//
// Near a singularity one σᵢ is tiny, and dividing by it asks for enormous turns.

namespace ik::classic {

using detail::Jacobian, detail::Matrix, detail::Vector;

inline void pseudoinverse(Jacobian& J, const Vector& e, Vector& delta_theta) {
  // J⁺ is the limit of damped least squares as λ goes to 0.
  if (!J.is_dense()) return J.damped_least_squares_by_joint(e, 0, delta_theta);

  Matrix& sigma_v = J.matrix_scratch() = J.entries();  // Row i becomes σᵢ vᵢ,
  Vector& u_dot_e = J.row_scratch() = e;               // and entry i becomes uᵢ · e.
  const double zero = detail::rounding * detail::decompose(sigma_v, u_dot_e);

  delta_theta.assign(sigma_v.columns, 0);
  for (std::size_t i = 0; i < sigma_v.rows; ++i) {
    const double sigma2 = detail::dot(sigma_v.row(i), sigma_v.row(i));
    if (sigma2 > zero * zero) detail::add_scaled(delta_theta, sigma_v.row(i), u_dot_e[i] / sigma2);
  }
}

}  // namespace ik::classic
