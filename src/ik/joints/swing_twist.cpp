#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double2.hpp>

#include "ik/joints/types.hpp"

// A rotation is taken apart as  q = swing * centring * twist.  The twist turns the bone about itself, the
// centring is the shortest turn from the bone to the centre, and the swing is the shortest turn from there to
// where the bone points. The swing's turn vector s has two coordinates, and is legal inside the ellipse
//
//     (s.x / swing)^2 + (s.y / side_swing)^2 <= 1
//
// The three degrees of freedom are across the rim, along the rim, and the twist.

namespace ik::joints {
namespace {

using Vec2 = glm::dvec2;

struct Ellipse {
  Vec3 bone;  ///< These four are unit vectors.
  Vec3 center;
  Vec3 x;
  Vec3 y;
  Vec2 radii;
};

struct Parts {
  Vec2 swing;
  double twist;
};

Ellipse ellipse_of(const SwingTwist& type, const Vec3& bone) {
  const Vec3 along = direction_or(bone, direction_or(type.center, {1, 0, 0}));
  const Vec3 center = direction_or(type.center, along);
  const Vec3 square = across(direction_or(type.axis, center), center);
  const Vec3 x = glm::length(square) > detail::invisible ? glm::normalize(square) : turn_axis(center, center);
  // At a half turn the twist has no meaning, and an ellipse of no width has no normal.
  const auto radius = [](double angle) { return std::clamp(angle, detail::rounding, 0.999 * pi); };
  return {along, center, x, glm::cross(center, x), {radius(type.swing), radius(type.side_swing)}};
}

Vec3 in_space(const Ellipse& ellipse, const Vec2& swing) { return ellipse.x * swing.x + ellipse.y * swing.y; }

Parts take_apart(const SwingTwist& type, const Ellipse& ellipse, const Quat& rotation) {
  const Quat swing = turn_between(ellipse.center, rotation * ellipse.bone);
  const Quat twist = glm::conjugate(swing * turn_between(ellipse.bone, ellipse.center)) * rotation;
  const Vec3 s = turn_vector(swing);
  return {{glm::dot(s, ellipse.x), glm::dot(s, ellipse.y)},
          hinge_angle({ellipse.bone, type.min_twist, type.max_twist}, twist)};
}

Quat put_together(const Ellipse& ellipse, const Parts& parts) {
  return turn_by(in_space(ellipse, parts.swing)) * turn_between(ellipse.bone, ellipse.center) *
         turn_about(ellipse.bone, parts.twist);
}

/// The nearest point of the ellipse to s is s r^2 / (r^2 + t), for the t that puts it on the rim. One over
/// its scaled length is nearly linear in t, so Newton's method from 0 needs few steps.
Vec2 nearest_inside(const Vec2& radii, const Vec2& swing) {
  constexpr int most_steps = 30;
  if (glm::length(swing / radii) <= 1) return swing;
  const Vec2 radii2 = radii * radii;
  Vec2 scaled = swing / radii;
  double t = 0;
  for (int i = 0; i < most_steps && glm::length(scaled) > 1 + detail::rounding; ++i) {
    const double length = glm::length(scaled);
    t += (length - 1) * length * length / glm::dot(scaled, scaled / (radii2 + t));
    scaled = swing * radii / (radii2 + t);
  }
  return glm::normalize(scaled) * radii;
}

/// The way from `swing` along the unit vector `way` to the rim, backward and forward.
Vec2 room_along(const Vec2& radii, const Vec2& swing, const Vec2& way) {
  const Vec2 from = swing / radii;
  const Vec2 step = way / radii;
  const double middle = -glm::dot(from, step) / glm::dot(step, step);
  const double half =
      std::sqrt(std::max(0.0, middle * middle + (1 - glm::dot(from, from)) / glm::dot(step, step)));
  return {middle - half, middle + half};
}

/// The angular velocity of turn_by(s) as s changes at `rate`.
Vec3 spin_of(const Vec3& s, const Vec3& rate) {
  const double angle = glm::length(s);
  if (angle < detail::invisible) return rate;
  const Vec3 axis = s / angle;
  return rate + glm::cross(axis, rate) * ((1 - std::cos(angle)) / angle) -
         across(rate, axis) * (1 - std::sin(angle) / angle);
}

}  // namespace

Mobility mobility(const SwingTwist&) { return {Mobility::Kind::swing}; }

JointPose project(const SwingTwist& type, const JointContext& joint, const JointPose& pose) {
  const Ellipse ellipse = ellipse_of(type, joint.bone);
  const Parts parts = take_apart(type, ellipse, pose.rotation);
  return {put_together(ellipse, {nearest_inside(ellipse.radii, parts.swing),
                                 std::max(type.min_twist, std::min(parts.twist, type.max_twist))}),
          joint.input.shift};
}

bool at_limit(const SwingTwist& type, const JointContext& joint, const JointPose& pose) {
  const LocalDofs all = dofs(type, joint, pose);
  return std::ranges::any_of(all.items, [](const LocalDof& dof) {
    return dof.low >= -detail::invisible || dof.high <= detail::invisible;
  });
}

JointPose blend(const SwingTwist& type, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  const Ellipse ellipse = ellipse_of(type, joint.bone);
  const Parts a = take_apart(type, ellipse, from.rotation);
  Parts b = take_apart(type, ellipse, to.rotation);
  if (is_whole_turn(type.min_twist, type.max_twist)) b.twist = on_lap_of(a.twist, a.twist, b.twist);
  return {put_together(ellipse, {glm::mix(a.swing, b.swing, weight), std::lerp(a.twist, b.twist, weight)}),
          glm::mix(from.shift, to.shift, weight)};
}

LocalDofs dofs(const SwingTwist& type, const JointContext& joint, const JointPose& pose) {
  const Ellipse ellipse = ellipse_of(type, joint.bone);
  const Vec2 radii = ellipse.radii;
  const Parts parts = take_apart(type, ellipse, pose.rotation);
  const Vec2 gradient = parts.swing / (radii * radii);
  const bool slit = std::min(radii.x, radii.y) <= detail::invisible;
  const Vec2 narrow_way = radii.x <= radii.y ? Vec2(1, 0) : Vec2(0, 1);
  const Vec2 outward =
      slit || glm::length(parts.swing) <= detail::negligible ? narrow_way : glm::normalize(gradient);
  const Vec2 sideways(-outward.y, outward.x);
  const double widest = std::max(radii.x, radii.y);
  const Vec2 out = slit ? Vec2(0) : room_along(radii, parts.swing, outward);
  const Vec2 side = Vec2(-widest, widest) - (slit ? glm::dot(parts.swing, sideways) : 0);
  const Vec2 twist = is_whole_turn(type.min_twist, type.max_twist)
                         ? Vec2(-endless, endless)
                         : Vec2(type.min_twist, type.max_twist) - parts.twist;
  const Vec3 s = in_space(ellipse, parts.swing);
  return {{{{spin_of(s, in_space(ellipse, outward)), out.x, out.y},
            {spin_of(s, in_space(ellipse, sideways)), side.x, side.y},
            {pose.rotation * ellipse.bone, twist.x, twist.y}}},
          3};
}

JointPose sample(const SwingTwist& type, const JointContext& joint, const Vec3& random) {
  const Ellipse ellipse = ellipse_of(type, joint.bone);
  const Vec2 swing = nearest_inside(ellipse.radii, Vec2(random.z, random.y) * ellipse.radii);
  return {put_together(ellipse, {swing, std::lerp(type.min_twist, type.max_twist, (random.x + 1) / 2)}),
          joint.input.shift};
}

}  // namespace ik::joints

namespace ik {

Vec3 rim_direction(const SwingTwist& type, const Vec3& bone, double angle) noexcept {
  const joints::Ellipse ellipse = joints::ellipse_of(type, bone);
  const joints::Vec2 swing = ellipse.radii * joints::Vec2(std::cos(angle), std::sin(angle));
  return turn_by(joints::in_space(ellipse, swing)) * ellipse.center;
}

double twist_angle(const SwingTwist& type, const Vec3& bone, const Quat& rotation) noexcept {
  return joints::take_apart(type, joints::ellipse_of(type, bone), rotation).twist;
}

}  // namespace ik
