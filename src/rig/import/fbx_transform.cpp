#include "rig/import/fbx_transform.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace rig::fbx {

ik::Quat from_euler(const ik::Vec3& degrees, const AxisOrder& order) {
  ik::Quat turn = ik::no_turn;
  for (const int axis : order) turn = ik::turn_about(glm::dmat3(1)[axis], ik::radians(degrees[axis])) * turn;
  return turn;
}

ik::Vec3 to_euler(const ik::Quat& turn, const AxisOrder& order) {
  const auto [i, j, k] = order;
  const double sign = j == (i + 1) % 3 ? 1 : -1;
  const glm::dmat3 axes = glm::mat3_cast(turn);
  const double cosine = std::hypot(axes[i][i], axes[i][j]);
  const bool locked = cosine < 1e-7;  // The first and last axes are then in line.
  ik::Vec3 angles;
  angles[i] = locked ? std::atan2(-sign * axes[k][j], axes[j][j]) : std::atan2(sign * axes[j][k], axes[k][k]);
  angles[j] = std::atan2(-sign * axes[i][k], cosine);
  angles[k] = locked ? 0 : std::atan2(sign * axes[i][j], axes[i][i]);
  return angles * ik::degrees(1);
}

Channels read_channels(const Object& model) {
  return {vector_property(model, channel_names[translation]), vector_property(model, channel_names[rotation]),
          vector_property(model, channel_names[scaling], 1)};
}

Pivots read_pivots(const Object& model) {
  Pivots pivots{.rotation_offset = vector_property(model, "RotationOffset"),
                .rotation_pivot = vector_property(model, "RotationPivot"),
                .scaling_offset = vector_property(model, "ScalingOffset"),
                .scaling_pivot = vector_property(model, "ScalingPivot")};
  if (integer_property(model, "RotationActive", 1) == 0 ||
      integer_property(model, "RotationSpaceForLimitOnly") != 0)
    return pivots;
  constexpr std::array<AxisOrder, 6> orders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  const std::int64_t order = integer_property(model, "RotationOrder");
  if (order >= 0 && order < std::ssize(orders)) pivots.order = orders[order];
  pivots.pre_rotation = from_euler(vector_property(model, "PreRotation"));
  pivots.post_rotation = from_euler(vector_property(model, "PostRotation"));
  return pivots;
}

ik::Transform local_transform(const Pivots& pivots, const Channels& channels) {
  const ik::Quat turn = pivots.pre_rotation * from_euler(channels[rotation], pivots.order) *
                        glm::conjugate(pivots.post_rotation);
  // Where the model's origin goes as it is scaled about one pivot and then turned about the other.
  const ik::Vec3 scaled = pivots.scaling_offset + pivots.scaling_pivot * (1.0 - channels[scaling]);
  const ik::Vec3 turned =
      pivots.rotation_offset + pivots.rotation_pivot + turn * (scaled - pivots.rotation_pivot);
  return {channels[translation] + turned, turn, channels[scaling]};
}

ik::Mat4 geometric_transform(const Object& model) {
  return glm::translate(ik::Mat4(1), vector_property(model, "GeometricTranslation")) *
         glm::mat4_cast(from_euler(vector_property(model, "GeometricRotation"))) *
         glm::scale(ik::Mat4(1), vector_property(model, "GeometricScaling", 1));
}

}  // namespace rig::fbx
