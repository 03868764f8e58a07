// The handles that move and turn the selected target along the world's axes.

#include "picture/canvas.hpp"

namespace picture {

void draw_gizmo(const Canvas& canvas, std::size_t index) {
  constexpr double arrow_length = 74;  // Points.
  constexpr double ring_radius = 44;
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
    // An arrow that points at the viewer could not be dragged.
    const Vec2 arrow = projection.direction(way) * (arrow_length / projection.scale);
    if (glm::length(arrow) < 20) continue;
    const Handle move{Handle::Kind::move_axis, index, axis};
    canvas.arrow(projection(center) + glm::normalize(arrow) * 10.0, projection(center) + arrow,
                 canvas.hovered(move) ? 3.4 : 2, colors[axis]);
    canvas.picture.hotspots.push_back(
        {move, center, projection(center) + arrow * 0.65, projection(center) + arrow, 7});
  }
}

}  // namespace picture
