// The handles that move and turn the selected chain's target and pole along the world's axes.

#include "picture/canvas.hpp"

namespace picture {
namespace {

/// One that points at the viewer could not be dragged, and is left out. `length` is in points.
void draw_arrow(const Canvas& canvas, const Handle& handle, const Vec3& place, double length) {
  const Vec2 center = canvas.projection(place);
  const Vec2 arrow = canvas.projection.direction(ik::Mat3(1)[static_cast<int>(handle.part)]) *
                     (length / canvas.projection.scale);
  if (glm::length(arrow) < 20) return;
  canvas.arrow(center + glm::normalize(arrow) * 10.0, center + arrow, canvas.hovered(handle) ? 3.4 : 2,
               canvas.theme.axes[handle.part]);
  canvas.picture.hotspots.push_back({handle, place, center + arrow * 0.65, center + arrow, 7});
}

}  // namespace

void draw_gizmo(const Canvas& canvas, std::size_t index) {
  constexpr double ring_radius = 44;  // Points.
  constexpr int ring_parts = 24;
  const auto& colors = canvas.theme.axes;
  const scene::Chain& chain = canvas.world().chains[index];
  const Projection& projection = canvas.projection;
  const bool has_target = chain.target.held || !(chain.target.as<scene::Loop>() || scene::is_leg(chain));
  if (!canvas.selected(index) || !has_target || canvas.step_in(index) ||
      (projection.flat() && !scene::on_rig(chain)))
    return;
  const Vec3& center = canvas.frame.chains[index].goal.target;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3 way = ik::Mat3(1)[static_cast<int>(axis)];
    const Handle turn{Handle::Kind::turn_axis, index, axis};
    if (scene::turns_tip(chain) || chain.orientation) {
      const Vec3 spoke = ik::perpendicular(way) * (ring_radius / projection.scale);
      const auto on_ring = [&](int i) {
        return center + ik::turn_about(way, 2 * ik::pi * i / ring_parts) * spoke;
      };
      canvas.add(Line{canvas.circle(center, way, glm::length(spoke)), canvas.hovered(turn) ? 3 : 1.4,
                      faded(colors[axis], 0.8)});
      for (int i = 0; i < ring_parts; ++i) canvas.handle_line(turn, on_ring(i), on_ring(i + 1), 5);
    }
    draw_arrow(canvas, {Handle::Kind::move_axis, index, axis}, center, 74);
    const auto pole = play::effective_pole(canvas.frame.chains[index]);
    if (pole && canvas.scene.show.poles)
      draw_arrow(canvas, {Handle::Kind::pole_axis, index, axis}, *pole, 46);
  }
}

}  // namespace picture
