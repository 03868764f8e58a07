// The Jacobian in the scene: its columns, its ellipse and its null space; and the frames of the joints.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "picture/plots.hpp"

namespace picture {
namespace {

constexpr std::size_t most_arrows = 24;

/// Null unless the stepper has just made a Jacobian step in this chain.
const ik::Step* jacobian_step(const Canvas& canvas, std::size_t chain) {
  const int index = canvas.step_in(chain).value_or(0);
  const ik::Step* step = index > 0 ? &canvas.frame.chains[chain].trace.steps[index - 1] : nullptr;
  return step && step->pass == ik::Pass::jacobian ? step : nullptr;
}

std::vector<Vec3> measured_joints(const Canvas& canvas, std::size_t chain) {
  return jacobian_step(canvas, chain)
             ? lesson::joints_at(canvas.frame.chains[chain], *canvas.step_in(chain) - 1)
             : canvas.joints_of(chain);
}

}  // namespace

std::optional<std::size_t> studied_chain(const Canvas& canvas) {
  const auto chain =
      canvas.editing && canvas.editing->selected ? canvas.editing->selected : chain_of_interest(canvas.scene);
  return chain && *chain < canvas.frame.chains.size() ? chain : std::nullopt;
}

play::TipJacobian shown_jacobian(const Canvas& canvas, std::size_t chain) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  if (!canvas.step_in(chain)) return play::jacobian_of(state);
  const ik::Step* step = jacobian_step(canvas, chain);
  return play::jacobian_at(state, measured_joints(canvas, chain), step);
}

Color column_color(const Theme& theme, std::size_t column) {
  return theme.columns[column % theme.columns.size()];
}

void draw_ellipse(Canvas& canvas, std::size_t chain) {
  const play::TipJacobian jacobian = shown_jacobian(canvas, chain);
  const Vec3 tip = measured_joints(canvas, chain).back();
  const Color color = canvas.theme.accent;
  std::array<Vec3, 3> radii{};
  for (std::size_t i = 0; i < jacobian.radii.size(); ++i)
    radii[i] = jacobian.directions[i] * jacobian.radii[i] * jacobian_scale;
  for (std::size_t i = 0; i < (jacobian.flat ? 1 : 3); ++i)
    canvas.outlined(canvas.arc(tip, radii[i], radii[(i + 1) % 3]), faded(color, jacobian.flat ? 0.13 : 0.05),
                    color, 1.4);
  for (std::size_t i = 0; i < jacobian.radii.size(); ++i) {
    // Either end would do. This one changes only when the axis passes one slanting direction.
    const Vec3 end = radii[i] * (glm::dot(radii[i], Vec3{0.8, -0.6, 0.1}) < 0 ? -1.0 : 1.0);
    canvas.add(Line{canvas.projection({tip - end, tip + end}), 1, faded(color, 0.7), 3});
    canvas.labels.add({canvas.projection(tip + end),
                       canvas.projection.direction(end),
                       jacobian.radii.size() < jacobian.singular_values.size()
                           ? ""
                           : base::tex(fmt::format("\\sigma_{}", i + 1)),
                       color,
                       6,
                       {15}});
  }
}

void draw_columns(Canvas& canvas, std::size_t chain) {
  const play::TipJacobian jacobian = shown_jacobian(canvas, chain);
  const std::vector<Vec3> joints = measured_joints(canvas, chain);
  const Vec2 tip = canvas.projection(joints.back());
  const double radius = bone_radius(canvas, canvas.frame.chains[chain]);
  for (std::size_t i = 0; i < std::min(jacobian.columns.size(), most_arrows); ++i) {
    const play::TipJacobian::Column& column = jacobian.columns[i];
    const Handle handle{Handle::Kind::column, chain, i};
    const bool lit = canvas.hovered(handle);
    const Color color = column_color(canvas.theme, i);
    const Vec2 arrow = canvas.projection.direction(column.linear * jacobian_scale);
    const Vec2 joint = canvas.projection(joints[column.joint]);
    canvas.add(Line{{joint, tip}, lit ? 1.8 : 1, faded(color, lit ? 1 : 0.45), 3});
    if (lit || column.axis.empty()) canvas.add(Ring{joint, 1.85 * radius + (lit ? 6 : 2), 2.5, color});
    if (!(glm::length(arrow) > 3)) continue;
    canvas.arrow(tip, tip + arrow, lit ? 4 : 2.4, color);
    canvas.handle_line(handle, joints.back(), joints.back() + column.linear * jacobian_scale, 6);
    canvas.labels.avoid(tip, tip + arrow, 1);
    canvas.labels.add({tip + arrow,
                       arrow,
                       base::tex(fmt::format("J_{{{}{}}}", canvas.number_of(column.joint), column.axis)),
                       color,
                       3,
                       {15}});
  }
  const Vec2 target = canvas.projection(canvas.frame.chains[chain].goal.target);
  if (!canvas.step_in(chain) || canvas.frame.chains[chain].goal.looks) return;
  canvas.arrow(tip, target, 2, canvas.theme.target);
  canvas.labels.avoid(tip, target, 1);
  canvas.labels.add({(tip + target) / 2.0,
                     {target.y - tip.y, tip.x - target.x},
                     base::tex("e"),
                     canvas.theme.target,
                     6,
                     {15}});
}

void draw_null_motion(Canvas& canvas, std::size_t chain) {
  const play::TipJacobian jacobian = shown_jacobian(canvas, chain);
  const std::vector<double> motion = play::null_motion(jacobian);
  const std::vector<Vec3> joints = measured_joints(canvas, chain);
  for (int j = 1; j + 1 < std::ssize(joints) && j <= static_cast<int>(most_arrows) && !motion.empty(); ++j) {
    Vec3 velocity(0);
    for (std::size_t i = 0; i < motion.size() && jacobian.columns[i].joint < j; ++i)
      velocity += motion[i] * (jacobian.columns[i].linear +
                               glm::cross(jacobian.columns[i].angular, joints[j] - joints.back()));
    const Vec2 from = canvas.projection(joints[j]);
    canvas.arrow(from, from + canvas.projection.direction(velocity), 2.4, canvas.theme.accent);
    canvas.labels.avoid(from, from + canvas.projection.direction(velocity), 1);
  }
}

void draw_frames(Canvas& canvas, std::size_t chain) {
  constexpr double length = 44;  // Points.
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const std::size_t bones = state.shown.rotations.size();
  if (scene::is_robot(canvas.world().chains[chain]) && !canvas.step_in(chain))
    return draw_link_frames(canvas, chain);
  for (std::size_t j = 0; j <= bones && bones <= most_arrows && !canvas.step_in(chain); ++j) {
    const std::size_t bone = std::min(j, bones - 1);
    const ik::Quat turn = play::whole_turn(state.limb, state.shown, bone);
    const Vec3 x = ik::direction_or(play::rest_bone(state.limb, bone), {1, 0, 0});
    const Vec3 y = ik::direction_or(glm::cross(Vec3{0, 0, 1}, x), {0, 1, 0});
    const std::array axes{x, y, glm::cross(x, y)};
    const Vec2 origin = canvas.projection(state.shown.joints[j]);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec2 arrow = canvas.projection.direction(turn * axes[axis]) / canvas.projection.scale * length;
      if (!(glm::length(arrow) > 4)) continue;
      canvas.add(Capsule{origin, origin + arrow * 0.8, 2.4, canvas.theme.background});
      canvas.arrow(origin, origin + arrow, 2, canvas.theme.axes[axis]);
      canvas.labels.avoid(origin, origin + arrow, 1);
      if (bones <= 3)
        canvas.labels.add(
            {origin + arrow, axis == 0 ? Vec2{-arrow.y, arrow.x} : arrow,
             base::tex(fmt::format("{}_{}", "xyz"[axis], canvas.number_of(static_cast<int>(j)))),
             canvas.theme.axes[axis], 5});
    }
  }
}

}  // namespace picture
