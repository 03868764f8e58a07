// The geometry behind a pose: the two-bone triangle, and joint limits.

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "scene/readout.hpp"

namespace picture {
namespace {

bool limited(const scene::ChainFrame& state, std::size_t bone) {
  const auto& limits = state.limb.chain.limits;
  return !limits.empty() && !std::holds_alternative<ik::Free>(limits[bone]);
}

Vec3 point_on(const LimitArc& arc, double angle) {
  return arc.center + arc.u * std::cos(angle) + arc.v * std::sin(angle);
}

void draw_swing(Canvas& canvas, const std::vector<Vec3>& joints, const Vec3& foot,
                const std::optional<Vec3>& pole) {
  const Vec3 axis = ik::direction_or(joints[2] - joints[0], {1, 0, 0});
  const Color accent = canvas.theme.accent;
  const double radius = glm::distance(joints[1], foot);
  const Vec3 lean = pole.value_or(joints[1]) - joints[0];
  const Vec3 side = ik::direction_or(ik::across(lean, axis), ik::perpendicular(axis));
  const double length = glm::distance(joints[0], joints[2]);
  const Vec3 out = side * 1.1 * std::max(radius, glm::dot(lean, side));
  const Vec3 near = joints[0] + axis * std::min(0.0, glm::dot(lean, axis) - 0.1 * length);
  const Vec3 far = joints[0] + axis * std::max(length, glm::dot(lean, axis) + 0.1 * length);
  canvas.outlined(canvas.lens({near, far, far + out, near + out}), faded(accent, 0.07), faded(accent, 0.25));
  canvas.add(Line{canvas.circle(foot, axis, radius), 1.4, faded(accent, 0.8)});
}

}  // namespace

void draw_triangle(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const scene::ChainFrame& state = canvas.frame.chains[index];
  if (scene::iterates(chain.tuning) || chain.target.step || state.weight < 1 || canvas.step_in(index)) return;
  const scene::Show& show = canvas.scene.show;
  const Theme& theme = canvas.theme;
  const Lens& lens = canvas.lens;
  const std::vector<Vec3> joints = scene::shown_joints(state);
  const Vec3 axis = ik::direction_or(joints[2] - joints[0], {1, 0, 0});
  const Vec3 foot = joints[0] + axis * glm::dot(joints[1] - joints[0], axis);
  const Vec2 bend = lens.direction(joints[1] - foot);
  if (show.other_solution) {
    const Vec3 elbow = 2.0 * foot - joints[1];
    canvas.ghost({joints[0], elbow, joints[2]}, 1.4 * bone_radius(canvas, state),
                 faded(chain_color(theme, chain), 0.18));
    if (glm::length(bend) > 20)
      canvas.labels.add({lens(elbow), -bend, "other solution", theme.muted, 12, {12}});
  }
  if (!show.geometry || (scene::on_rig(chain) && !canvas.selected(index))) return;
  if (!lens.flat()) draw_swing(canvas, joints, foot, scene::effective_pole(state));

  const std::vector<Vec2> points = lens(joints);
  const Vec2 end = joints.size() == 3 ? lens(state.goal.target) : points[2];
  canvas.add(Line{{points[0], end}, 1.1, faded(theme.muted, 0.9), 4});
  const scene::Triangle triangle = scene::triangle_of(state);
  const double size = std::min(42.0, 0.42 * std::min(triangle.a, triangle.b) * lens.scale);
  if (!(size > 12) || scene::on_rig(chain)) return;
  const bool detailed = show.other_solution;
  const Vec3 upper = ik::direction_or(joints[1] - joints[0], axis);
  canvas.add(
      Line{{points[1], lens(joints[1] + upper * (1.4 * size / lens.scale))}, 1, faded(theme.accent, 0.8), 3});
  canvas.angle(joints[1], upper, joints[2] - joints[1], size, "θ₂ " + scene::angle_text(triangle.elbow));
  if (detailed && std::abs(triangle.shoulder) > 0.05)
    canvas.angle(joints[0], axis, upper, size, "θ₁ " + scene::angle_text(triangle.shoulder));

  const auto name_side = [&](const Vec2& from, const Vec2& to, const Vec2& outward, const std::string& name,
                             double length, Color color) {
    const Vec2 normal{from.y - to.y, to.x - from.x};
    canvas.labels.add({(from + to) / 2.0,
                       glm::dot(normal, outward) > -1e-6 ? normal : -normal,
                       detailed ? name + " = " + scene::length_text(length) : name,
                       color,
                       9,
                       {14}});
  };
  canvas.labels.avoid(points[0], end, 0);
  const Vec2 outward = glm::length(bend) > 1e-3 ? bend : Vec2{0, -1};
  name_side(points[0], points[1], outward, "a", triangle.a, theme.text);
  name_side(points[1], points[2], outward, "b", triangle.b, theme.text);
  name_side(points[0], end, -outward, "d", triangle.d, theme.muted);
}

LimitArc limit_arc(const scene::ChainFrame& state, std::size_t bone, const Lens& lens) {
  const ik::Chain& chain = state.limb.chain;
  const ik::Quat above = bone == 0 ? ik::no_turn : scene::whole_turn(state.shown, bone - 1);
  const auto carried = [&](const Vec3& vector) {
    return Vec3(state.limb.to_world * glm::dvec4(above * vector, 0));
  };
  const Vec3 rest = chain.rest[bone + 1] - chain.rest[bone];
  const Vec3 arm = rest * std::min(0.55, 52 / (lens.scale * glm::length(rest) + 1e-9));
  const Vec3 joint = ik::transform_point(state.limb.to_world, state.shown.joints[bone]);
  if (const auto* hinge = std::get_if<ik::Hinge>(&chain.limits[bone])) {
    const Vec3 axis = glm::normalize(hinge->axis);
    const Vec3 along = axis * glm::dot(arm, axis);
    return {joint + carried(along), carried(arm - along), carried(glm::cross(axis, arm)), hinge->min,
            hinge->max};
  }
  // A cone is shown by its cut across the line of sight.
  const Vec3 u = carried(arm);
  const double angle = std::get<ik::Cone>(chain.limits[bone]).angle;
  return {joint, u, ik::direction_or(glm::cross(lens.toward, u), lens.right) * glm::length(u), -angle, angle};
}

void draw_limits(const Canvas& canvas, std::size_t index) {
  const scene::ChainFrame& state = canvas.frame.chains[index];
  const ik::Chain& chain = state.limb.chain;
  if (canvas.step_in(index) || bone_radius(canvas, state) <= 1) return;
  for (std::size_t bone = canvas.world().chains[index].attach ? 1 : 0; bone < chain.limits.size(); ++bone) {
    if (!limited(state, bone)) continue;
    const bool binding =
        ik::binds(chain.limits[bone], chain.rest[bone + 1] - chain.rest[bone], state.shown.rotations[bone]);
    const Color color = binding ? canvas.theme.warning : canvas.theme.accent;
    const LimitArc arc = limit_arc(state, bone, canvas.lens);
    std::vector<Vec2> wedge =
        canvas.arc(arc.center, arc.u, arc.v, arc.from, std::min(arc.to, arc.from + 2 * ik::pi));
    wedge.insert(wedge.begin(),
                 canvas.lens(ik::transform_point(state.limb.to_world, state.shown.joints[bone])));
    canvas.outlined(std::move(wedge), faded(color, binding ? 0.26 : 0.12), faded(color, binding ? 1 : 0.55),
                    binding ? 1.5 : 1);
    if (std::holds_alternative<ik::Cone>(chain.limits[bone]) && !canvas.lens.flat()) {
      canvas.add(Line{canvas.circle(arc.center + arc.u * std::cos(arc.to), ik::direction_or(arc.u, {1, 0, 0}),
                                    glm::length(arc.u) * std::sin(arc.to)),
                      1, faded(color, 0.7)});
    }
  }
}

void draw_limit_handles(const Canvas& canvas, std::size_t index) {
  const scene::ChainFrame& state = canvas.frame.chains[index];
  if (!canvas.selected(index) || canvas.step_in(index) || bone_radius(canvas, state) <= 1) return;
  for (std::size_t bone = canvas.world().chains[index].attach ? 1 : 0; bone < state.limb.chain.limits.size();
       ++bone) {
    if (!limited(state, bone)) continue;
    const LimitArc arc = limit_arc(state, bone, canvas.lens);
    canvas.knob({Handle::Kind::limit_min, index, bone}, point_on(arc, arc.from), canvas.theme.accent);
    canvas.knob({Handle::Kind::limit_max, index, bone}, point_on(arc, arc.to), canvas.theme.accent);
  }
}

}  // namespace picture
