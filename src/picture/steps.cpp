// The inside of a solve: the construction behind one move.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

void draw_placement(Canvas& canvas, const ik::Step& step, const std::vector<Vec3>& before) {
  const auto joint = static_cast<std::size_t>(step.joint);
  const auto circle = placement_circle(step);
  if (!circle) return;
  const auto& [anchor, length] = *circle;
  const Vec3 way = ik::direction_or(before[joint] - anchor, Vec3{0});
  const double far = std::max(length, glm::distance(anchor, before[joint])) + 30 / canvas.projection.scale;
  canvas.add(
      Line{canvas.circle(anchor, canvas.projection.toward, length), 1.3, faded(canvas.theme.accent, 0.75)});
  canvas.add(Line{canvas.projection({anchor, anchor + way * far}), 1.3, canvas.theme.accent, 5});
}

void draw_turn(Canvas& canvas, const Vec3& pivot, const Vec3& tip_before, const Vec3& tip_after,
               const Vec3& target) {
  canvas.add(Line{canvas.projection({pivot, tip_before}), 1.3, canvas.theme.accent, 5});
  canvas.add(Line{canvas.projection({pivot, target}), 1.3, canvas.theme.target, 5});
  const double radius = std::min(70.0, 0.7 * glm::distance(pivot, tip_before) * canvas.projection.scale);
  canvas.angle(pivot, tip_before - pivot, tip_after - pivot, radius,
               "θ " + play::angle_text(play::turn_angle(tip_before - pivot, tip_after - pivot)));
}

/// Where the tip has been in this solve.
void draw_tip_trail(const Canvas& canvas, const play::ChainFrame& state, int index, Color color) {
  constexpr int longest = 200;
  std::vector<Vec3> tips;
  for (int i = std::max(0, index - longest); i <= index; ++i)
    tips.push_back(i == 0 ? state.start.joints.back() : state.trace.steps[i - 1].joints.back());
  canvas.ghost(tips, 1.8, color);
  for (const Vec3& tip : tips) canvas.disc(canvas.projection(tip), 2.8, color);
}

}  // namespace

std::optional<std::pair<Vec3, double>> placement_circle(const ik::Step& step) {
  const bool inward = step.pass == ik::Pass::tip_to_root;
  const int anchor = inward ? step.joint + 1 : step.joint - 1;
  if ((!inward && step.pass != ik::Pass::root_to_tip) || step.at_hub || step.joint < 0 || anchor < 0 ||
      anchor >= std::ssize(step.joints))
    return std::nullopt;
  return std::pair(step.joints[anchor], glm::distance(step.joints[anchor], step.joints[step.joint]));
}

void draw_step_guides(Canvas& canvas, std::size_t chain, int index) {
  if (index == 0) return;
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const ik::Step& step = state.trace.steps[index - 1];
  const auto before = lesson::joints_at(state, index - 1);
  const auto after = lesson::joints_at(state, index);
  const bool placing = step.pass == ik::Pass::tip_to_root || step.pass == ik::Pass::root_to_tip;
  const Color color = chain_color(canvas.theme, canvas.world().chains[chain]);
  const auto earlier =
      placing ? lesson::joints_at(state, lesson::next_stop(state.trace, index, scene::Stride::pass, -1))
              : before;
  const double radius = bone_radius(canvas, state);
  canvas.ghost(earlier, 1.2 * radius, faded(color, 0.22));
  for (const Vec3& joint : earlier)
    canvas.disc(canvas.projection(joint), radius, mix(canvas.theme.background, color, 0.4));
  if (step.pass == ik::Pass::jacobian) draw_tip_trail(canvas, state, index, canvas.theme.warning);
  if (step.joint < 0) return;
  if (placing) draw_placement(canvas, step, before);
  if (step.pass == ik::Pass::swing) {
    canvas.add(Line{canvas.projection({before[step.joint - 1], before.back()}), 1.3, canvas.theme.accent, 5});
    canvas.add(
        Line{canvas.projection({before[step.joint - 1], state.goal.target}), 1.3, canvas.theme.target, 5});
  }
  if (step.pass == ik::Pass::turn || step.pass == ik::Pass::aim)
    draw_turn(canvas, before[step.joint], before.back(), after.back(), state.goal.target);
}

void draw_step_marks(Canvas& canvas, std::size_t chain, int index) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const auto after = lesson::joints_at(state, index);
  const double radius = bone_radius(canvas, state);
  const Vec2 home = canvas.projection(lesson::joints_at(state, 0)[0]);
  if (const Vec2 root = canvas.projection(after[0]);
      glm::distance(root, home) > 3 && !canvas.world().chains[chain].attach) {
    canvas.add(Line{{home, root}, 1.5, canvas.theme.miss, 3});
    canvas.add(Ring{home, 1.6 * radius, 1.5, canvas.theme.miss});
  }
  constexpr std::size_t most_numbered = 12;
  const double bone_length =
      play::reach_of(state).outer * canvas.projection.scale / static_cast<double>(after.size() - 1);
  // A branch begins on a joint that has its number already.
  for (std::size_t i = canvas.world().chains[chain].attach ? 1 : 0;
       i < after.size() && after.size() <= most_numbered && bone_length > 16 &&
       canvas.scene.show.joint_numbers;
       ++i) {
    const Vec2 along =
        canvas.projection.direction(after[std::min(i + 1, after.size() - 1)] - after[i > 0 ? i - 1 : 0]);
    canvas.labels.add({canvas.projection(after[i]),
                       {along.y, -along.x},
                       state.result.script ? fmt::format("p[{}]", i + 1)
                                           : std::to_string(canvas.number_of(static_cast<int>(i))),
                       canvas.theme.muted,
                       2 * radius + 6,
                       {12}});
  }
  if (index == 0) return;
  const ik::Step& step = state.trace.steps[index - 1];
  const auto before = lesson::joints_at(state, index - 1);
  if (step.pass == ik::Pass::jacobian) {
    const bool drawn_as_overlay = canvas.scene.show.jacobian && studied_chain(canvas) == chain;
    if (!drawn_as_overlay) draw_columns(canvas, chain);
    return;
  }
  if (step.joint < 0 || step.pass == ik::Pass::rebuild) return;
  const Vec2 from = canvas.projection(before[step.joint]);
  const Vec2 to = canvas.projection(after[step.joint]);
  const double ring = 2 * radius + 5;
  for (const Vec3& place : step.asked) {
    canvas.add(Line{{to, canvas.projection(place)}, 1.5, canvas.theme.text, 3});
    canvas.disc(canvas.projection(place), 4, canvas.theme.text);
  }
  if (step.asked.empty()) canvas.add(Ring{to, ring, 2, canvas.theme.accent});
  canvas.labels.avoid(to, to, ring - 2);
  if (const double moved = glm::distance(from, to); moved > ring + 8)
    canvas.arrow(from, to + (from - to) * (ring + 2) / moved, 1.8, canvas.theme.accent);
}

}  // namespace picture
