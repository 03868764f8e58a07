#include "edit/limit_gestures.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace edit {
namespace {

/// The handle slides on a ball round the joint, on the half where it was taken.
void drag_limit_axis(scene::Limit& limit, const picture::LimitArc& ball,
                     const picture::Projection& projection, const Vec2& pointer) {
  const ik::Vec3 flat = projection.in_world(pointer - projection(ball.center));
  const double depth = std::sqrt(std::max(0.0, ik::squared(ball.u) - ik::squared(flat)));
  const ik::Vec3 axis = flat + projection.toward * std::copysign(depth, glm::dot(ball.u, projection.toward));
  if (ik::squared(axis) > 0)
    limit.axis = glm::round(glm::conjugate(ball.frame) * glm::normalize(axis) * 1e3) / 1e3;
}

}  // namespace

void drag_limit(scene::Chain& chain, const play::ChainFrame& state, Drag& drag,
                const picture::Projection& projection, const Vec2& pointer) {
  const picture::Handle& handle = drag.spot.handle;
  if (handle.part >= std::min(chain.tuning.limits.size(), state.limb.types.size())) return;
  auto& limit = chain.tuning.limits[handle.part];
  if (!drag.arc) drag.arc = picture::limit_arc(state, handle.part, handle.kind, projection);
  if (!limit || !drag.arc) return;
  const picture::LimitArc& arc = *drag.arc;
  if (handle.kind == picture::Handle::Kind::limit_axis)
    return drag_limit_axis(*limit, arc, projection, pointer);

  const glm::dmat2 to_screen(projection.direction(arc.u), projection.direction(arc.v));
  if (std::abs(glm::determinant(to_screen)) < 1) return;  // Seen edge on.
  const Vec2 on_circle = glm::inverse(to_screen) * (pointer - projection(arc.center));
  const double angle = std::round(ik::degrees(std::atan2(on_circle.y, on_circle.x)));
  const auto unwrapped = [&](double last) {
    return std::clamp(last + std::remainder(angle - last, 360), -720.0, 720.0);
  };
  if (limit->type == scene::LimitType::cone) {
    limit->angle = std::abs(angle);
  } else if (handle.kind == picture::Handle::Kind::limit_swing ||
             handle.kind == picture::Handle::Kind::limit_side_swing) {
    (handle.kind == picture::Handle::Kind::limit_swing ? limit->swing : limit->side_swing) = std::abs(angle);
  } else if (handle.kind == picture::Handle::Kind::limit_min) {
    limit->min = std::clamp(std::round(unwrapped(limit->min)), limit->max - 360, limit->max);
  } else {
    limit->max = std::clamp(std::round(unwrapped(limit->max)), limit->min, limit->min + 360);
  }
}

}  // namespace edit
