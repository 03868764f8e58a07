#pragma once

#include "ik/skeleton.hpp"

namespace rig {

/// A mirror goes into the X scale. Shear is lost.
ik::Transform decompose(const ik::Mat4& matrix);

}  // namespace rig
