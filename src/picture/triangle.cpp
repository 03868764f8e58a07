// The triangle that the law of cosines solves.

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/canvas.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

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
  canvas.outlined(canvas.projection({near, far, far + out, near + out}), faded(accent, 0.07),
                  faded(accent, 0.25));
  canvas.construct({canvas.ring(foot, axis, radius), 1.4, faded(accent, 0.8)});
  if (!canvas.scene.show.other_solution) return;
  const Vec2 root = canvas.projection(joints[0]);
  for (const auto& [name, way] : {std::pair("w", axis), {"s", side}}) {
    const Vec2 arrow = canvas.projection.direction(way * 0.3 * length);
    canvas.arrow(root, root + arrow, 2, canvas.theme.text);
    canvas.labels.avoid(root, root + arrow, 1);
    canvas.labels.add({root + arrow, arrow, base::tex(name), canvas.theme.text, 5, {15}});
  }
}

}  // namespace

void draw_triangle(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  if (state.settings.solver != ik::Solver::two_bone || scene::is_leg(chain) || state.weight < 1 ||
      canvas.step_in(index))
    return;
  const scene::Show& show = canvas.scene.show;
  const Theme& theme = canvas.theme;
  const Projection& projection = canvas.projection;
  const std::vector<Vec3>& joints = state.shown.joints;
  const Vec3 axis = ik::direction_or(joints[2] - joints[0], {1, 0, 0});
  const Vec3 foot = joints[0] + axis * glm::dot(joints[1] - joints[0], axis);
  const Vec2 bend = projection.direction(joints[1] - foot);
  if (show.other_solution) {
    const Vec3 elbow = 2.0 * foot - joints[1];
    canvas.ghost({joints[0], elbow, joints[2]}, 1.4 * bone_radius(canvas, state),
                 faded(chain_color(theme, chain), 0.18));
    if (glm::length(bend) > 20)
      canvas.labels.add({projection(elbow), -bend, "other solution", theme.muted, 12, {12}});
  }
  if (!show.geometry || (scene::on_rig(chain) && !canvas.selected(index))) return;
  if (!projection.flat()) draw_swing(canvas, joints, foot, play::effective_pole(state));

  const std::vector<Vec2> points = projection(joints);
  const Vec2 end = joints.size() == 3 ? projection(state.goal.target) : points[2];
  canvas.add(Line{{points[0], end}, 1.1, faded(theme.muted, 0.9), 4});
  const play::Triangle triangle = play::triangle_of(state);
  const double size = std::min(42.0, 0.42 * std::min(triangle.a, triangle.b) * projection.scale);
  if (!(size > 12) || scene::on_rig(chain)) return;
  const bool detailed = show.other_solution;
  const Vec3 upper = ik::direction_or(joints[1] - joints[0], axis);
  canvas.add(Line{{points[1], projection(joints[1] + upper * (1.4 * size / projection.scale))},
                  1,
                  faded(theme.accent, 0.8),
                  3});
  canvas.angle(joints[1], upper, joints[2] - joints[1], size, "θ₂ " + play::angle_text(triangle.elbow));
  if (detailed && std::abs(triangle.shoulder) > 0.05)
    canvas.angle(joints[0], axis, upper, size, "α " + play::angle_text(std::abs(triangle.shoulder)));

  const auto name_side = [&](const Vec2& from, const Vec2& to, const Vec2& outward, const std::string& name,
                             double length, Color color) {
    const Vec2 normal{from.y - to.y, to.x - from.x};
    canvas.labels.add({(from + to) / 2.0,
                       glm::dot(normal, outward) > -1e-6 ? normal : -normal,
                       detailed && projection.flat() ? name + " = " + play::length_text(length) : name,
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

}  // namespace picture
