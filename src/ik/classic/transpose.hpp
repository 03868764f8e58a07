#pragma once

#include <optional>

#include "ik/core/jacobian.hpp"

// The Jacobian transpose method. Small turns Δθ move the tip by J Δθ, so the gradient of ½|e|² is −Jᵀe, where
// e = target − tip. Go down it:
//
//     Δθ = α Jᵀe
//
// The tip then moves by α JJᵀe. The α that brings that closest to e is
//
//     α = (e · JJᵀe) / |JJᵀe|²
//
// If no joint can move the tip along e, that is 0 / 0.

namespace ik::classic {

using detail::Jacobian, detail::Vector;

/// `fixed_alpha` replaces the best α.
inline void transpose(Jacobian& J, const Vector& e, std::optional<double> fixed_alpha, Vector& delta_theta) {
  Vector& JJt_e = J.row_scratch();
  J.transposed_times(e, delta_theta);
  J.times(delta_theta, JJt_e);
  const double alpha = fixed_alpha.value_or(detail::dot(e, JJt_e) / detail::dot(JJt_e, JJt_e));
  for (double& turn : delta_theta) turn *= alpha;
}

}  // namespace ik::classic
