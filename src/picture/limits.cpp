// Joint limits, and their handles.

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "picture/canvas.hpp"
#include "scene/field.hpp"

namespace picture {
namespace {

/// One joint's limit as it stands in the world.
struct Seat {
  Vec3 joint;
  ik::Quat frame;  ///< Its parent's.
  Vec3 arm;        ///< Along the bone at rest, as long as the limit is drawn.
};

Seat seat_of(const play::ChainFrame& state, std::size_t bone, const Projection& projection) {
  Vec3 rest = play::rest_bone(state.limb, bone);
  // A bone along its hinge's axis sweeps no arc.
  const auto* hinge = std::get_if<ik::Hinge>(&state.limb.types[bone]);
  if (hinge && glm::length(ik::across(rest, ik::unit_axis(*hinge))) * projection.scale < 1 &&
      !projection.flat())
    rest = ik::perpendicular(hinge->axis) * (50 / projection.scale);
  return {state.shown.joints[bone], play::frame_above(state.limb, state.shown, bone),
          rest * std::min(0.55, 52 / (projection.scale * glm::length(rest) + 1e-9))};
}

Vec3 point_on(const LimitArc& arc, double angle) {
  return arc.center + arc.u * std::cos(angle) + arc.v * std::sin(angle);
}

/// A slide's range: from `origin`, along the unit vector `axis`.
struct LimitRail {
  Vec3 origin;
  Vec3 axis;
  double from;
  double to;
};

/// The colours of a limit that binds or does not.
struct LimitStyle {
  Color fill;
  Color edge;
  double width;
};

void draw_wedge(const Canvas& canvas, const Vec3& joint, const LimitArc& arc, const LimitStyle& style) {
  std::vector<Vec2> wedge =
      canvas.arc(arc.center, arc.u, arc.v, arc.from, std::min(arc.to, arc.from + 2 * ik::pi));
  wedge.insert(wedge.begin(), canvas.projection(joint));
  canvas.outlined(std::move(wedge), style.fill, style.edge, style.width);
}

std::optional<Vec3> axis_of(const ik::JointType& type) {
  return std::visit(
      [](const auto& any) -> std::optional<Vec3> {
        if constexpr (requires { any.axis; }) return any.axis;
        return std::nullopt;
      },
      type);
}

/// A swing's arc runs from the middle of the ellipse. The twist's is a collar on the bone, with 0 at no
/// twist.
LimitArc swing_twist_arc(const play::ChainFrame& state, std::size_t bone, const ik::SwingTwist& type,
                         Handle::Kind handle, const Projection& projection) {
  const Seat seat = seat_of(state, bone, projection);
  const double radius = glm::length(seat.arm);
  if (handle == Handle::Kind::limit_min || handle == Handle::Kind::limit_max) {
    const ik::Quat turn = play::whole_turn(state.limb, state.shown, bone);
    const Vec3 along = ik::direction_or(turn * seat.arm, {1, 0, 0});
    const Vec3 zero = ik::turn_about(along, -ik::twist_angle(type, seat.arm, state.shown.rotations[bone])) *
                      (turn * ik::perpendicular(seat.arm)) * (0.35 * radius);
    return {seat.joint + along * (1.25 * radius), zero, glm::cross(along, zero), type.min_twist,
            type.max_twist};
  }
  const bool aside = handle == Handle::Kind::limit_side_swing;
  const Vec3 middle = ik::direction_or(type.center, ik::direction_or(seat.arm, {1, 0, 0}));
  const Vec3 axis = ik::direction_or(ik::across(type.axis, middle), ik::perpendicular(middle));
  const double most = aside ? type.side_swing : type.swing;
  return {seat.joint, seat.frame * middle * radius,
          seat.frame * (aside ? -axis : glm::cross(axis, middle)) * radius, -most, most};
}

void draw_swing_twist(const Canvas& canvas, const play::ChainFrame& state, std::size_t bone,
                      const ik::SwingTwist& type, const LimitStyle& style) {
  constexpr int segments = 64;
  const Seat seat = seat_of(state, bone, canvas.projection);
  const double radius = glm::length(seat.arm);
  const Vec2 apex = canvas.projection(seat.joint);
  std::vector<Vec2> rim;
  for (int i = 0; i <= segments; ++i)
    rim.push_back(canvas.projection(
        seat.joint + seat.frame * ik::rim_direction(type, seat.arm, 2 * ik::pi * i / segments) * radius));
  // The near and far halves overlap, so each is half as strong.
  for (int i = 0; i < segments; ++i) canvas.add(Polygon{{apex, rim[i], rim[i + 1]}, faded(style.fill, 0.6)});
  for (int i = 0; i < segments; i += segments / 4)
    canvas.add(Line{{apex, rim[i]}, 1, faded(style.edge, 0.7)});
  canvas.add(Line{rim, style.width, style.edge});
  if (type.max_twist - type.min_twist >= 2 * ik::pi) return;

  // A tick shows where the twist is now.
  const LimitArc collar = swing_twist_arc(state, bone, type, Handle::Kind::limit_min, canvas.projection);
  const Vec3 now = point_on(collar, ik::twist_angle(type, seat.arm, state.shown.rotations[bone]));
  canvas.add(
      Line{canvas.arc(collar.center, collar.u, collar.v, collar.from, collar.to), style.width, style.edge});
  canvas.add(
      Line{canvas.projection({collar.center, glm::mix(collar.center, now, 1.2)}), style.width, style.edge});
}

void draw_rail(const Canvas& canvas, const LimitRail& rail, double thickness, const LimitStyle& style) {
  const Vec2 from = canvas.projection(rail.origin + rail.axis * rail.from);
  const Vec2 to = canvas.projection(rail.origin + rail.axis * rail.to);
  const Vec2 way = canvas.projection.direction(rail.axis);
  const Vec2 side = (glm::length(way) > 1e-6 ? glm::normalize(Vec2{-way.y, way.x}) : Vec2{0, 1}) * thickness;
  canvas.outlined({from - side, to - side, to + side, from + side}, style.fill, style.edge, style.width);
}

/// A branch's first joint is its trunk's.
std::size_t first_own_bone(const Canvas& canvas, std::size_t chain) {
  return canvas.world().chains[chain].attach ? 1 : 0;
}

}  // namespace

std::optional<LimitArc> limit_arc(const play::ChainFrame& state, std::size_t bone, Handle::Kind handle,
                                  const Projection& projection) {
  const auto [joint, frame, arm] = seat_of(state, bone, projection);
  const ik::JointType& type = state.limb.types[bone];
  if (handle == Handle::Kind::limit_axis) {
    const std::optional<Vec3> axis = axis_of(type);
    if (!axis) return std::nullopt;
    return LimitArc{.center = joint, .u = frame * glm::normalize(*axis) * glm::length(arm), .frame = frame};
  }
  if (const auto* ball = std::get_if<ik::SwingTwist>(&type))
    return swing_twist_arc(state, bone, *ball, handle, projection);
  if (handle != Handle::Kind::limit_min && handle != Handle::Kind::limit_max) return std::nullopt;
  if (const auto* hinge = std::get_if<ik::Hinge>(&type)) {
    const Vec3 axis = glm::normalize(hinge->axis);
    const Vec3 along = axis * glm::dot(arm, axis);
    return LimitArc{joint + frame * along, frame * (arm - along), frame * glm::cross(axis, arm), hinge->min,
                    hinge->max};
  }
  const auto* cone = std::get_if<ik::Cone>(&type);
  if (!cone) return std::nullopt;
  // A cone is shown by its cut across the line of sight.
  const Vec3 u = frame * (state.limb.cones_on_input ? state.limb.input.rotations[bone] * arm : arm);
  return LimitArc{joint, u,
                  ik::direction_or(glm::cross(projection.toward, u), projection.right) * glm::length(u),
                  -cone->angle, cone->angle};
}

void draw_limits(const Canvas& canvas, std::size_t index) {
  const play::ChainFrame& state = canvas.frame.chains[index];
  const double radius = bone_radius(canvas, state);
  if (canvas.step_in(index) || radius <= 1) return;
  for (std::size_t bone = first_own_bone(canvas, index); bone < state.limb.types.size(); ++bone) {
    const bool binding = play::is_at_limit(state.limb, state.shown, bone);
    // In depth, a slide has its rail, and a hinge that goes right round has nothing to show.
    const auto* hinge = std::get_if<ik::Hinge>(&state.limb.types[bone]);
    const bool is_plain = scene::is_robot(canvas.world().chains[index]) ||
                          std::holds_alternative<ik::Slide>(state.limb.types[bone]) ||
                          (hinge && hinge->max - hinge->min > 2 * ik::pi - 1e-6);
    const bool in_the_way =
        std::ranges::count(canvas.blamed, play::JointIndex{index, static_cast<int>(bone)}) > 0;
    if (is_plain && !in_the_way && !canvas.projection.flat()) continue;
    const Color color = binding ? canvas.theme.warning : canvas.theme.accent;
    const LimitStyle style{faded(color, binding ? 0.26 : 0.12), faded(color, binding ? 1 : 0.55),
                           binding ? 1.5 : 1};
    const Vec3& joint = state.shown.joints[bone];
    std::visit(scene::Overloaded{
                   [](const ik::Free&) {},
                   [](const ik::Fixed&) {},  // The joint itself is drawn solid.
                   [&](const ik::Hinge&) {
                     draw_wedge(canvas, joint,
                                *limit_arc(state, bone, Handle::Kind::limit_min, canvas.projection), style);
                   },
                   [&](const ik::Cone& cone) {
                     const LimitArc arc = *limit_arc(state, bone, Handle::Kind::limit_min, canvas.projection);
                     draw_wedge(canvas, joint, arc, style);
                     if (canvas.projection.flat()) return;
                     canvas.add(Line{canvas.circle(joint + arc.u * std::cos(cone.angle),
                                                   ik::direction_or(arc.u, {1, 0, 0}),
                                                   glm::length(arc.u) * std::sin(cone.angle)),
                                     1, faded(color, 0.7)});
                   },
                   [&](const ik::SwingTwist& type) { draw_swing_twist(canvas, state, bone, type, style); },
                   [&](const ik::Slide& slide) {
                     const ik::Quat frame = play::frame_above(state.limb, state.shown, bone);
                     draw_rail(canvas,
                               {joint - frame * state.shown.shifts[bone], frame * glm::normalize(slide.axis),
                                slide.min, slide.max},
                               2.3 * radius, style);
                   },
               },
               state.limb.types[bone]);
  }
}

void draw_limit_handles(const Canvas& canvas, std::size_t index) {
  const play::ChainFrame& state = canvas.frame.chains[index];
  if (!canvas.selected(index) || canvas.step_in(index) || bone_radius(canvas, state) <= 1 ||
      scene::is_robot(canvas.world().chains[index]))
    return;
  for (std::size_t bone = first_own_bone(canvas, index); bone < state.limb.types.size(); ++bone) {
    using enum Handle::Kind;
    const bool is_hinge = std::holds_alternative<ik::Hinge>(state.limb.types[bone]);
    const bool has_range = !is_hinge || takes(canvas.world().chains[index].tuning, ik::Feature::hinge_range);
    for (const Handle::Kind kind : {limit_min, limit_max, limit_swing, limit_side_swing, limit_axis}) {
      const std::optional<LimitArc> arc = limit_arc(state, bone, kind, canvas.projection);
      // From the front, a flat chain's axes point at the viewer.
      if (!arc ||
          (kind == limit_axis ? canvas.projection.flat() && !scene::on_rig(canvas.world().chains[index])
                              : !has_range))
        continue;
      const Color color = kind == limit_axis ? canvas.theme.text : canvas.theme.accent;
      if (kind == limit_axis)
        canvas.add(Line{canvas.projection({arc->center, arc->center + arc->u}), 1.2, color});
      canvas.knob(
          {kind, index, bone},
          kind == limit_axis ? arc->center + arc->u : point_on(*arc, kind == limit_min ? arc->from : arc->to),
          color);
    }
  }
}

}  // namespace picture
