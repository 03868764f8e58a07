// What is asked of a chain: its target and that target's path, its pole, and how far it can reach.

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "picture/canvas.hpp"
#include "scene/ground.hpp"
#include "scene/robots.hpp"
#include "scene/target.hpp"

namespace picture {
namespace {

/// A point on the side that a limb bends to, which its hinge gives even when it is straight.
Vec3 swivel_diamond(const play::ChainFrame& state) {
  const std::vector<Vec3>& joints = state.shown.joints;
  const Vec3 line = ik::direction_or(joints.back() - joints[0], {0, 1, 0});
  const Vec3& middle = joints[joints.size() / 2];
  Vec3 side = ik::across(middle - joints[0], line);
  for (std::size_t j = 1; j < state.limb.types.size(); ++j) {
    if (const auto* hinge = std::get_if<ik::Hinge>(&state.limb.types[j]))
      side = glm::cross(line, play::frame_above(state.limb, state.shown, j) * hinge->axis) *
             (hinge->min + hinge->max < 0 ? -1.0 : 1.0);
  }
  return middle + ik::direction_or(side, ik::perpendicular(line)) * (0.5 * play::reach_of(state).outer);
}

}  // namespace

void draw_reach(const Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  if (!has_reach_circle(chain, state.limb)) return;
  const Vec3 root = state.solved.joints[0];
  const ik::Reach reach = play::reach_of(state);
  const Color color = canvas.theme.muted;
  canvas.add(Line{canvas.circle(root, canvas.projection.toward, reach.outer), 1.3, faded(color, 0.75), 6.5});
  if (reach.inner * canvas.projection.scale > 2)
    canvas.add(Line{canvas.circle(root, canvas.projection.toward, reach.inner), 1, faded(color, 0.55), 4});
  if (!canvas.projection.flat())
    canvas.add(Line{canvas.circle(root, canvas.projection.vertical, reach.outer), 1, faded(color, 0.3), 4});
}

void draw_path(Canvas& canvas, const scene::Target& target, const Handle& handle, bool on_floor) {
  std::vector<Vec3> path = scene::path_of(target);
  if (path.empty()) return;
  const bool lap = scene::lap_of(target) != nullptr;
  for (Vec3& point : path) point.y = on_floor ? ground_height(canvas.world().ground, point) : point.y;
  const Color color = faded(canvas.theme.target, canvas.hovered(handle) ? 0.9 : target.held ? 0.16 : 0.32);
  // A move in joint space goes through the keys, and along no line.
  const bool is_points = target.as<scene::Jumps>() ||
                         (!on_floor && scene::moves_in_joint_space(canvas.world().chains[handle.owner]));
  if (is_points) {
    for (const Vec3& point : path) canvas.add(Ring{canvas.projection(point), 5, 1.3, color});
  } else if (lap || !on_floor) {
    canvas.construct({path, canvas.hovered(handle) ? 2 : 1.3, color});
  }
  if (on_floor) return;
  for (std::size_t i = 0; i + 1 < path.size() && !is_points; ++i)
    canvas.handle_line(handle, path[i], path[i + 1], 6);
  constexpr std::size_t most_knobs = 24;
  for (std::size_t i = 0; i < path.size() && !lap && path.size() <= most_knobs; ++i) {
    canvas.handle({Handle::Kind::path_point, handle.owner, i}, path[i], 3);
  }
}

void draw_other_goals(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const play::Goal& goal = state.goal;
  const auto task_color = [&](std::string_view field) {
    const play::TaskReport* task = play::find_task(state.result, field);
    return task && task->met ? canvas.theme.target : canvas.theme.warning;
  };
  if (scene::closes_loop(chain)) {
    const Vec2 pin = canvas.projection(goal.target);
    canvas.add(Line{{pin, canvas.projection(canvas.joints_of(index).back())}, 1.5, task_color("target"), 3});
    canvas.add(Ring{pin, 2.2 * bone_radius(canvas, state) + 3, 2, task_color("target")});
  }
  if (goal.aim) {
    const Vec2 at = canvas.projection(goal.aim->at);
    canvas.handle({Handle::Kind::aim, index}, goal.aim->at, 10);
    canvas.add(Ring{at, 7, 1.6, task_color("aim")});
    for (const Vec2& arm : {Vec2{11, 0}, Vec2{0, 11}})
      canvas.add(Line{{at - arm, at + arm}, 1.2, task_color("aim")});
    canvas.labels.avoid(at, at, 11);
    canvas.labels.add({at, {1, 0}, "aim", canvas.theme.muted, 15});
  }
  if (!goal.orientation || scene::is_leg(chain)) return;
  if (chain.orientation && chain.orientation->rpy) {
    const ik::Quat axes = scene::axes_of(chain, goal.oriented_joint);
    const Vec3& tip = state.shown.joints[goal.oriented_joint + 1];
    if (task_color("orientation") != canvas.theme.target && !canvas.step_in(index))
      draw_axes(canvas, tip, play::whole_turn(state.limb, state.shown, goal.oriented_joint) * axes, 26, 1.1);
    return draw_axes(canvas, goal.oriented_joint + 1U == state.limb.types.size() ? goal.target : tip,
                     *goal.orientation * axes, 40, 2.2);
  }
  // The way that the bone should point, with a flag on its side to show the roll. The bone carries a flag
  // too.
  const auto bone = static_cast<std::size_t>(goal.oriented_joint);
  const Vec3 along = ik::direction_or(play::rest_bone(state.limb, bone), {1, 0, 0}) / canvas.projection.scale;
  const Vec3 side = ik::perpendicular(along) / canvas.projection.scale;
  const Vec3 from =
      bone + 1 == state.limb.types.size() && !goal.looks ? goal.target : state.shown.joints[bone + 1];
  const auto flag = [&](const Vec3& foot, const ik::Quat& turn, Color color) {
    canvas.outlined(
        canvas.projection(std::vector{foot + turn * along * 14.0, foot + turn * (along * 14.0 + side * 15.0),
                                      foot + turn * along * 30.0}),
        faded(color, 0.3), color);
  };
  const Vec2 end = canvas.projection(from + *goal.orientation * along * 50.0);
  canvas.arrow(canvas.projection(from), end, 1.8, task_color("orientation"));
  canvas.labels.avoid(canvas.projection(from), end, 8);
  if (task_color("orientation") != canvas.theme.target && !canvas.step_in(index))
    flag(state.shown.joints[bone + 1], play::whole_turn(state.limb, state.shown, bone),
         chain_color(canvas.theme, chain));
  flag(from, *goal.orientation, task_color("orientation"));
}

void draw_pole(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const auto pole = chain.swivel && scene::swivels(chain) && canvas.selected(index)
                        ? swivel_diamond(state)
                        : play::effective_pole(state);
  if (!pole || scene::is_leg(chain)) return;
  const std::vector<Vec3> joints = canvas.joints_of(index);
  const Vec2 at = canvas.projection(*pole);
  const Vec2 elbow = canvas.projection(joints[joints.size() / 2]);
  const double size = scene::on_rig(chain) ? 8 : 13;
  const Theme& theme = canvas.theme;
  canvas.add(Line{{at, elbow}, 1, faded(theme.muted, 0.55), 3});
  if (has_title(chain)) draw_plumb_line(canvas, *pole, theme.muted);
  canvas.handle({Handle::Kind::pole, index}, *pole, size);
  canvas.outlined(
      {at + Vec2{0, -size}, at + Vec2{0.78 * size, 0}, at + Vec2{0, size}, at + Vec2{-0.78 * size, 0}},
      theme.muted, mix(theme.muted, theme.text, 0.5), 1.3);
  canvas.labels.avoid(at, at, size);
  if (has_title(chain)) canvas.labels.add({at, {1, 0}, "pole", theme.muted, size + 5});
}

void draw_target(Canvas& canvas, const Handle& handle, const Vec3& place, std::optional<Color> missed,
                 double radius) {
  const Vec2 at = canvas.projection(place);
  const Theme& theme = canvas.theme;
  canvas.handle(handle, place, radius + 2);
  canvas.labels.avoid(at, at, radius + 3);
  if (!missed) {
    canvas.disc(at, radius, theme.target);
    canvas.disc(at - 0.28 * radius, 0.3 * radius, faded(rgb(0xffffff), 0.55));
    return;
  }
  const double size = 1.15 * radius / canvas.projection.scale;
  const Vec3 right = canvas.projection.right * size;
  const Vec3 up = canvas.projection.up * size;
  canvas.add(Ring{at, 1.15 * radius, 1.6, *missed});
  canvas.add(Line{canvas.arc(place, right * 0.42, up), 1.1, *missed});
  canvas.add(Line{canvas.arc(place, right, up * 0.42), 1.1, *missed});
}

}  // namespace picture
