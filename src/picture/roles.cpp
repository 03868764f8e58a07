// What Set up has taken each limb to be, and the way that it takes the character to face.

#include "base/tex.hpp"
#include "picture/canvas.hpp"
#include "scene/setup.hpp"

namespace picture {

void draw_roles(Canvas& canvas) {
  const auto& use = canvas.world().rig;
  if (!canvas.editing || !canvas.editing->shows_roles || !use || !use->facing) return;
  std::vector<std::size_t> chains;
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (!role_of(canvas.world().chains[i])) continue;
    chains.push_back(i);
  }
  if (chains.empty()) return;
  Vec3 middle(0);
  double floor = HUGE_VAL;
  double length = 0;
  for (const std::size_t i : chains) {
    middle += canvas.frame.chains[i].shown.joints[0] / static_cast<double>(chains.size());
    floor = std::min(floor, canvas.frame.chains[i].shown.joints.back().y);
    length = std::max(length, play::reach_of(canvas.frame.chains[i]).outer);
  }
  for (const std::size_t i : chains) {
    const scene::Chain& chain = canvas.world().chains[i];
    const std::vector<Vec3>& joints = canvas.frame.chains[i].shown.joints;
    const Vec2 anchor = canvas.projection(joints[joints.size() / 2]);
    canvas.labels.add({.anchor = anchor,
                       .side = {anchor.x < canvas.projection(middle).x ? -1 : 1, 0},
                       .text = base::marked(chain.name, false),
                       .color = canvas.theme.text,
                       .gap = 36,
                       .leader = true});
  }
  // It turns with whatever carries the first limb.
  const Vec3 facing =
      ik::direction_or(canvas.frame.chains[chains[0]].limb.turn * *use->facing * Vec3(1, 0, 1), *use->facing);
  const Vec3 from(middle.x, floor, middle.z);
  const Vec2 tail = canvas.projection(from);
  const Vec2 tip = canvas.projection(from + facing * length);
  const bool is_end_on = glm::distance(tail, tip) < 0.25 * length * canvas.projection.scale;
  if (!is_end_on) canvas.arrow(tail, tip, 2.5, canvas.theme.warning);
  canvas.labels.add({.anchor = tip,
                     .side = {0, 1},
                     .text = !is_end_on                                       ? "front"
                             : glm::dot(facing, canvas.projection.toward) > 0 ? "faces you"
                                                                              : "faces away",
                     .color = canvas.theme.warning});
}

}  // namespace picture
