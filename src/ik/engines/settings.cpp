#include "ik/engines/settings.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "ik/core/constants.hpp"
#include "ik/core/stretch.hpp"

namespace ik::engines {
namespace {

Quat turn_about_axis(int axis, double angle) { return turn_about(Axis{axis}.vector(), angle); }

}  // namespace

Vec3 in_bone_frame(const Armature& armature, std::size_t joint, const Vec3& direction) {
  return glm::conjugate(armature.bases[joint] * armature.binds[joint].rotation) *
         direction_or(direction, {1, 0, 0});
}

Quat local_rotation(const Armature& armature, std::size_t joint, const Quat& turn) {
  return detail::node_rotation(armature.bases[joint], armature.binds[joint].rotation, turn);
}

Mat4 root_parent(const Armature& armature) {
  Mat4 matrix = armature.to_world;
  for (const Transform& local : armature.above) matrix *= detail::matrix_of(local);
  return matrix;
}

double skeleton_scale(const Armature& armature) {
  const double scale = std::abs(detail::mean_scale(Mat3(armature.to_world)));
  return scale == 0 ? 1 : scale;
}

Vec3 Axis::vector() const {
  Vec3 unit(0);
  unit[index] = negative ? -1 : 1;
  return unit;
}

Axis nearest_axis(const Vec3& direction, int but) {
  int best = but == 0 ? 1 : 0;
  for (int i = best + 1; i < 3; ++i) {
    if (i != but && std::abs(direction[i]) > std::abs(direction[best]) + detail::invisible) best = i;
  }
  return {best, direction[best] < 0};
}

LookAxes look_axes(const Armature& armature, std::size_t joint, const Vec3& forward,
                   const std::optional<Vec3>& up) {
  const Axis ahead = nearest_axis(in_bone_frame(armature, joint, forward));
  return {ahead, nearest_axis(in_bone_frame(armature, joint, up.value_or(Vec3(0, 1, 0))), ahead.index).index};
}

double aim_limit(const Cone& cone, double share) { return std::min(pi, cone.angle / share); }

Vec3 to_euler(const Quat& rotation, const EulerOrder& order) {
  constexpr double gimbal_lock = 0.9999999;  // The sine beyond which three.js leaves the last angle at 0.
  const Mat3 rows = glm::transpose(glm::mat3_cast(rotation));
  const auto [a, b, c] = order;
  const double sign = b == (a + 1) % 3 ? 1 : -1;
  const bool locked = std::abs(rows[a][c]) >= gimbal_lock;
  Vec3 angles(0);
  angles[a] = locked ? std::atan2(sign * rows[c][b], rows[b][b]) : std::atan2(-sign * rows[b][c], rows[c][c]);
  angles[b] = std::asin(std::clamp(sign * rows[a][c], -1.0, 1.0));
  angles[c] = locked ? 0 : std::atan2(-sign * rows[a][b], rows[a][a]);
  return angles;
}

Quat from_euler(const Vec3& angles, const EulerOrder& order) {
  Quat rotation = no_turn;
  for (const int axis : order) rotation *= turn_about_axis(axis, angles[axis]);
  return rotation;
}

// Changing one Euler angle alone is a turn about a fixed axis of the bone. This takes the angle, in any
// order, whose axis is nearest to the hinge's. The middle angle only runs from −90° to 90°.
EulerLimit euler_limit(const Quat& rest, const Hinge& hinge) {
  constexpr double steepest_middle = radians(80);
  constexpr double same_fit = radians(0.01);  // So that the default order stays where it can.
  constexpr double oblique = radians(1);
  EulerLimit best{.axis_error = pi};
  EulerOrder order{0, 1, 2};
  do {
    const Vec3 angles = to_euler(rest, order);
    if (std::abs(angles[order[1]]) > steepest_middle) continue;
    Quat after = no_turn;
    for (int place = 2; place >= 0; --place) {
      const int axis = order[place];
      const Vec3 own = glm::conjugate(after) * Axis{axis}.vector();
      after = turn_about_axis(axis, angles[axis]) * after;
      const bool reversed = glm::dot(own, hinge.axis) < 0;
      EulerLimit limit{order, angles, angles, angle_between(reversed ? -own : own, hinge.axis)};
      limit.min[axis] += reversed ? -hinge.max : hinge.min;
      limit.max[axis] += reversed ? -hinge.min : hinge.max;
      const bool fits = place != 1 || (limit.min[axis] >= -pi / 2 && limit.max[axis] <= pi / 2);
      if (fits && limit.axis_error < best.axis_error - same_fit) best = limit;
    }
  } while (std::next_permutation(order.begin(), order.end()));
  best.by_axis = best.axis_error > oblique && glm::length(across(turn_vector(rest), hinge.axis)) < same_fit;
  return best;
}

}  // namespace ik::engines
