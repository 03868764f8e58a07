// The inside of a solve: the construction behind one move, its narration, and a strip of moves.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

void draw_placement(Canvas& canvas, const ik::Step& step, const std::vector<Vec3>& before,
                    const std::vector<Vec3>& after) {
  const auto joint = static_cast<std::size_t>(step.joint);
  const bool inward = step.pass == ik::Pass::tip_to_root;
  if (inward ? joint + 1 == after.size() : joint == 0) return;
  const Vec3& anchor = after[inward ? joint + 1 : joint - 1];
  const double length = glm::distance(anchor, after[joint]);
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

/// The first ones and the last.
std::vector<int> strip_indices(const ik::Trace& trace, scene::Stride stride) {
  constexpr std::size_t most = 12;
  std::vector<int> indices = lesson::stops(trace, stride);
  if (indices.size() > most) indices.erase(indices.begin() + most - 1, indices.end() - 1);
  return indices;
}

}  // namespace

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
  if (placing) draw_placement(canvas, step, before, after);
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
  if (const Vec2 root = canvas.projection(after[0]); glm::distance(root, home) > 3) {
    canvas.add(Line{{home, root}, 1.5, canvas.theme.miss, 3});
    canvas.add(Ring{home, 1.6 * radius, 1.5, canvas.theme.miss});
  }
  constexpr std::size_t most_numbered = 12;
  for (std::size_t i = 0; i < after.size() && after.size() <= most_numbered && radius > 3; ++i) {
    const Vec2 along =
        canvas.projection.direction(after[std::min(i + 1, after.size() - 1)] - after[i > 0 ? i - 1 : 0]);
    canvas.labels.add({canvas.projection(after[i]),
                       {along.y, -along.x},
                       state.result.script ? fmt::format("p[{}]", i + 1) : std::to_string(i),
                       canvas.theme.muted,
                       2 * radius + 6,
                       {12}});
  }
  if (index == 0) return;
  const ik::Step& step = state.trace.steps[index - 1];
  const auto before = lesson::joints_at(state, index - 1);
  if (step.pass == ik::Pass::jacobian)
    return canvas.scene.show.jacobian && studied_chain(canvas) == chain ? void()
                                                                        : draw_columns(canvas, chain);
  if (step.joint < 0 || step.pass == ik::Pass::rebuild) return;
  const Vec2 from = canvas.projection(before[step.joint]);
  const Vec2 to = canvas.projection(after[step.joint]);
  const double ring = 2 * radius + 5;
  canvas.add(Ring{to, ring, 2, canvas.theme.accent});
  if (const double moved = glm::distance(from, to); moved > ring + 8)
    canvas.arrow(from, to + (from - to) * (ring + 2) / moved, 1.8, canvas.theme.accent);
}

void draw_narration(const Canvas& canvas, const Rect& card) {
  const auto chain = scene::find_named(canvas.world().chains, canvas.scene.view.step->chain);
  if (!chain) return;
  const Theme& theme = canvas.theme;
  const auto& script = canvas.world().chains[*chain].tuning.script;
  const lesson::Narration story =
      lesson::narrate(canvas.frame.chains[*chain], *canvas.step_in(*chain), script ? script->text : "");
  const Rect inner = card.inset(12);
  const double width = inner.size().x;
  canvas.outlined({card.low, {card.high.x, card.low.y}, card.high, {card.low.x, card.high.y}}, theme.panel,
                  theme.control);
  const Rect heading = write(canvas.picture, inner.low + Vec2{0, 6}, story.heading, {14, true}, theme.accent);
  const Font formula = shrink_to_fit(story.formula, {14}, width - heading.size().x - 16);
  write(canvas.picture, {inner.high.x, inner.low.y + 6}, story.formula, formula, theme.text, Align::right);
  const Font small = shrink_to_fit(story.sentence, {.size = 13, .code = story.is_code}, 1.8 * width);
  const auto lines = wrap(story.sentence, small, width);
  for (std::size_t i = 0; i < lines.size() && i < 2; ++i) {
    write(canvas.picture, inner.low + Vec2{0, (lines.size() == 1 ? 33 : 26) + 16.0 * static_cast<double>(i)},
          lines[i], small, theme.text);
  }
  write(canvas.picture, {inner.low.x, inner.high.y - 3}, story.numbers,
        shrink_to_fit(story.numbers, {13}, width), theme.muted);
}

void draw_strip(Picture& picture, const Rect& area, const Subject& subject) {
  const std::size_t chain = *scene::find_named(subject.frame.world->chains, subject.scene.view.step->chain);
  const play::ChainFrame& state = subject.frame.chains[chain];
  const std::vector<int> indices = strip_indices(state.trace, subject.scene.figure.stride);
  std::vector<Vec3> seen{state.goal.target};
  for (const int index : indices)
    std::ranges::copy(lesson::joints_at(state, index), std::back_inserter(seen));
  const scene::Camera camera = fit_points(*subject.scene.view.camera, seen);

  const auto count = static_cast<int>(indices.size());
  const auto cell_size = [&](int columns) {
    return area.size() / Vec2(columns, (count + columns - 1) / columns);
  };
  const auto lens_in = [&](const Rect& cell) {
    return projection_for(camera, {cell.low + Vec2{24, 58}, cell.high - Vec2{28, 36}});
  };
  int columns = 1;
  for (int other = 2; other <= count; ++other) {
    if (lens_in({{}, cell_size(other)}).scale > lens_in({{}, cell_size(columns)}).scale) columns = other;
  }
  scene::Scene shown = subject.scene;
  for (int i = 0; i < count; ++i) {
    const Vec2 low = area.low + cell_size(columns) * Vec2(i % columns, i / columns);
    const Rect cell{low, low + cell_size(columns)};
    shown.view.step->index = indices[i];
    Canvas canvas{{shown, subject.frame, subject.theme}, picture, cell, lens_in(cell)};
    canvas.add(Pane{cell});
    const Rect frame = cell.inset(4);
    canvas.add(
        Line{{frame.low, {frame.high.x, frame.low.y}, frame.high, {frame.low.x, frame.high.y}, frame.low},
             1,
             subject.theme.control});
    canvas.add(Pane{frame});
    draw_step_guides(canvas, chain, indices[i]);
    draw_chain(canvas, chain);
    draw_target(canvas, {}, state.goal.target, !play::out_of_reach(state.result), 6);
    draw_step_marks(canvas, chain, indices[i]);
    const std::string heading = lesson::narrate(state, indices[i]).heading;
    const double error = glm::distance(lesson::joints_at(state, indices[i]).back(), state.goal.target);
    canvas.labels.keep_clear(write(picture, low + Vec2{14, 19}, heading,
                                   shrink_to_fit(heading, {12, true}, cell.size().x - 28),
                                   subject.theme.text));
    canvas.labels.keep_clear(write(picture, low + Vec2{14, 35}, "tip " + play::length_text(error) + " off",
                                   {11}, subject.theme.muted));
    canvas.labels.place(picture, frame);
  }
}

}  // namespace picture
