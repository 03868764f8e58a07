#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>
#include <optional>

#include "ik/engines/settings.hpp"

namespace ik::detail {

/// A joint, and the bone that begins there, in the skeleton's space and in Godot's precision.
struct GodotBone {
  glm::vec3 point{0};
  glm::vec3 direction{0};  ///< To the next point.
  glm::vec3 forward{0};    ///< The same at rest, in the bone's frame.
  float length = 0;        ///< 0 for the tip, and for a bone so short that Godot passes over it.
  glm::quat incoming{1, 0, 0, 0};
  glm::quat frame{1, 0, 0, 0};     ///< The incoming rotation on the solved parent. Limits are measured in it.
  glm::quat rotation{1, 0, 0, 0};  ///< The answer so far.
  std::optional<glm::vec3> axis;
  std::optional<float> cone;  ///< The half-angle in radians.
};

/// Where the chain is fixed, in the same space.
struct GodotRoot {
  glm::vec3 point{0};
  glm::quat parent{1, 0, 0, 0};
};

/// A joint as an engine sees it.
struct EngineBone {
  Transform local;
  Mat4 world{1};
  GodotBone godot;
  std::optional<engines::EulerLimit> euler;
};

}  // namespace ik::detail
