#pragma once

// Turns any motion into keys for linear interpolation.

#include <functional>

#include "rig/import/allowance.hpp"
#include "rig/rig.hpp"

namespace rig {

/// Keys at each of `times`, which are in any order and not empty, and between them wherever a straight line
/// would stray. At one of `times` the motion may jump, and gives the value after the jump. A motion that
/// stays still gets one key. `Value` is ik::Vec3 or ik::Quat.
template <class Value>
base::Track<Value> resample(std::vector<double> times, const std::function<Value(double)>& motion,
                            Allowance& allowance);

}  // namespace rig
