// What a control does to the pose, shown while it is touched or pinned: the pose after each iteration, the
// other bend, and the two poses that a blend mixes.

#include <algorithm>

#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "picture/pointer.hpp"
#include "play/assembly.hpp"
#include "play/limbs.hpp"
#include "scene/patch.hpp"

namespace picture {
namespace {

void draw_iterations(Canvas& canvas, std::size_t chain, double strength) {
  constexpr std::size_t most_poses = 30;
  const play::ChainFrame& state = play::studied(canvas.frame.chains[chain]);
  const Color color = chain_color(canvas.theme, canvas.world().chains[chain]);
  const std::vector<int> stops = lesson::stops(state.trace, scene::Stride::iteration);
  const std::size_t count = std::min(stops.size(), most_poses + 1);
  Vec2 last_label(HUGE_VAL);
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<Vec3> joints = lesson::joints_at(state, stops[i]);
    const Color shade = faded(i == 0 ? canvas.theme.muted : color,
                              strength * (0.4 + 0.4 * static_cast<double>(i) / static_cast<double>(count)));
    canvas.ghost(joints, 2, shade, i == 0 ? 4 : 0);
    for (const Vec3& joint : joints) canvas.disc(canvas.projection(joint), 2.6, shade);
    const Vec2 tip = canvas.projection(joints.back());
    const bool stands_apart = std::min(glm::distance(tip, last_label),
                                       glm::distance(tip, canvas.projection(state.goal.target))) > 14;
    if (!stands_apart) continue;
    last_label = tip;
    const std::string name = i > 0                 ? std::to_string(state.trace.steps[stops[i] - 1].iteration)
                             : state.is_from_input ? "input pose"
                                                   : "start";
    canvas.labels.add({tip,
                       tip - canvas.projection(joints[joints.size() - 2]),
                       name,
                       faded(i == 0 ? canvas.theme.muted : color, strength),
                       7,
                       {12}});
  }
}

void draw_other_bend(Canvas& canvas, std::size_t chain, double strength) {
  constexpr double most_work = 20'000;  // Joint moves: this solve is made while drawing.
  const scene::Chain& own = canvas.world().chains[chain];
  const play::ChainFrame& state = canvas.frame.chains[chain];
  if (is_scripted(own.tuning) ||
      own.tuning.iterations * static_cast<double>(state.limb.rest.size()) > most_work)
    return;
  play::Goal goal = state.goal;
  goal.bend = -goal.bend;
  draw_named_ghost(canvas, play::solve_alone(state.limb, goal, own.tuning).joints,
                   1.6 * bone_radius(canvas, state), faded(chain_color(canvas.theme, own), strength),
                   goal.bend < 0 ? "flipped" : "normal");
}

void draw_blend(Canvas& canvas, std::size_t chain, double strength) {
  constexpr int segments = 32;
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const Color color = faded(chain_color(canvas.theme, canvas.world().chains[chain]), strength);
  std::vector<Vec3> way;
  for (int i = 0; i <= segments; ++i)
    way.push_back(
        play::blend_poses(state.limb, state.limb.input, state.solved, 1.0 * i / segments).joints.back());
  canvas.ghost(way, 1.4, faded(canvas.theme.accent, strength), 4);
  const double width = 1.3 * bone_radius(canvas, state);
  for (const auto& [joints, name] :
       {std::pair(&state.limb.input.joints, "0: input"), {&state.solved.joints, "1: solved"}}) {
    draw_named_ghost(canvas, *joints, width, color, "");
    const Vec2 outward = canvas.projection.direction(joints->back() - (*joints)[joints->size() - 2]);
    canvas.labels.add({canvas.projection(joints->back()), outward, name, color, 14, {12}});
  }
}

}  // namespace

std::vector<Preview> previews_of(std::string_view key) {
  using enum Preview;
  if (key == "tolerance") return {loupe};
  if (key == "iterations") return {loupe, iterations};
  if (key == "max_turn" || key == "damping" || key == "step_size") return {iterations};
  if (key == "bend") return {bend};
  return key == "weight" ? std::vector{blend} : std::vector<Preview>();
}

double Canvas::previewed(std::size_t chain, Preview preview) const {
  const scene::Show& show = scene.show;
  const scene::Chain& own = world().chains[chain];
  const bool iterates = scene::iterates(own.tuning) && world().chains.size() <= most_previewed;
  if ((preview == Preview::loupe && show.loupe && iterates) ||
      (preview == Preview::iterations && show.iterations && iterates) ||
      (preview == Preview::blend && show.blend))
    return 1;
  const double in_take = pointer_presence(scene, [&](const std::string& on) {
    const auto inside = scene::into_chain(world(), on);
    return inside && inside->first == chain && std::ranges::count(previews_of(inside->second), preview) > 0;
  });
  if (!editing) return in_take;
  const auto touch = std::ranges::find_if(
      editing->touches, [&](const Touch& each) { return each.preview == preview && each.chain == own.name; });
  return touch == editing->touches.end() ? in_take : std::max(in_take, touch->level);
}

void draw_previews(Canvas& canvas, std::size_t chain) {
  for (const auto& [preview, draw] : {std::pair(Preview::iterations, &draw_iterations),
                                      {Preview::bend, &draw_other_bend},
                                      {Preview::blend, &draw_blend}}) {
    if (const double strength = canvas.previewed(chain, preview); strength > 0) draw(canvas, chain, strength);
  }
}

}  // namespace picture
