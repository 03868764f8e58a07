// The moves of one solve, side by side.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "lesson/stepping.hpp"
#include "picture/panels.hpp"
#include "play/quantities.hpp"
#include "play/readout.hpp"
#include "rig/rig.hpp"

namespace picture {
namespace {

constexpr Font panel_font{12, true};

struct StripPanel {
  int index = 0;
  std::vector<HeadingLine> heading;
};

/// The moves that the author chose or, failing that, the first strides and the last.
std::vector<StripPanel> strip_panels(Picture& picture, const Subject& subject,
                                     const play::ChainFrame& state) {
  constexpr std::size_t most = 12;
  const scene::Scene& scene = subject.scene;
  const Theme& theme = subject.theme;
  const auto last = static_cast<int>(state.trace.steps.size());
  std::vector<int> moves =
      scene.strip.moves.empty() ? lesson::stops(state.trace, scene.figure.stride) : scene.strip.moves;
  const bool cut = scene.strip.moves.empty() && moves.size() > most;
  if (cut) moves.erase(moves.begin() + most - 1, moves.end() - 1);
  if (scene.strip.captions.size() > moves.size())
    picture.omissions.push_back(fmt::format("strip.captions: there are {}, but only {} panels.",
                                            scene.strip.captions.size(), moves.size()));
  std::vector<StripPanel> panels;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i] > last)
      picture.omissions.push_back(
          fmt::format("strip.moves.{}: the solve has only {} moves, so that panel shows its end.", i, last));
    auto& [index, heading] = panels.emplace_back(StripPanel{std::min(moves[i], last)});
    const bool captioned = i < scene.strip.captions.size() && !scene.strip.captions[i].empty();
    const bool explained = scene.show.explanation && !captioned;
    const std::string number =
        scene.strip.numbering == scene::Numbering::none ? ""
        : scene.strip.numbering == scene::Numbering::numbers
            ? fmt::format("{}. ", i + 1)
            : fmt::format("({}) ", std::string(i / 26 + 1, static_cast<char>('a' + i % 26)));
    if (captioned) {
      heading.push_back({fmt::format("{0}{1}{0}{2}", base::bold_mark, number,
                                     play::live_text(scene.strip.captions[i], scene, subject.frame)),
                         {12},
                         theme.text});
    } else {
      heading.push_back(
          {number + (explained ? lesson::narrate(state, index).heading : ""), panel_font, theme.text});
    }
    const double error = glm::distance(lesson::joints_at(state, index).back(), state.goal.target);
    if (explained && !state.goal.looks)
      heading.push_back({"tip " + play::length_text(error) + " off", {11}, theme.muted});
  }
  if (!cut) return panels;
  const std::string skipped = play::count_text(last - moves[most - 2], "move");
  panels.back().heading.insert(panels.back().heading.begin(),
                               {"… " + skipped + " later", panel_font, theme.accent});
  picture.omissions.push_back(fmt::format(
      "The strip skips from move {} to move {}. Choose its panels in strip.moves.", moves[most - 2], last));
  return panels;
}

/// Holds every pose, FABRIK's circles, and the notes that stand at points.
scene::Camera strip_camera(const scene::Scene& scene, const play::ChainFrame& state,
                           const std::vector<StripPanel>& panels) {
  const Projection view = projection_for(scene);
  std::vector<Vec3> seen{state.goal.target};
  for (const StripPanel& panel : panels) {
    const std::vector<Vec3> joints = lesson::joints_at(state, panel.index);
    seen.insert(seen.end(), joints.begin(), joints.end());
    const auto circle = panel.index > 0 ? placement_circle(state.trace.steps[panel.index - 1]) : std::nullopt;
    for (const Vec3& side : {view.right, -view.right, view.up, -view.up}) {
      if (circle) seen.push_back(circle->first + side * circle->second);
    }
  }
  for (const scene::Note& note : scene.notes) {
    if (scene.show.notes && note.chain.empty() && note.type != scene::NoteType::caption)
      seen.push_back(note.at);
  }
  return fit_points(*scene.view.camera, scene.up, seen);
}

void note_undrawn(Picture& picture, const Subject& subject, std::size_t chain) {
  const scene::World& world = *subject.frame.world;
  const scene::Show& show = subject.scene.show;
  if (show.mesh && world.rig && !world.rig->data->meshes.empty())
    picture.omissions.emplace_back("A strip does not draw the rig's mesh.");
  if (!world.ground.empty()) picture.omissions.emplace_back("A strip does not draw the ground.");
  if (!world.obstacles.empty() || !world.props.empty() || !world.bodies.empty())
    picture.omissions.emplace_back("A strip draws no obstacles, props or bodies.");
  if (show.poles && play::effective_pole(subject.frame.chains[chain]) && !scene::is_leg(world.chains[chain]))
    picture.omissions.emplace_back("A strip does not draw the chain's pole.");
}

}  // namespace

void draw_strip(Picture& picture, const Rect& area, const Subject& subject) {
  const std::size_t chain = *scene::find_named(subject.frame.world->chains, subject.scene.view.step->chain);
  const play::ChainFrame& state = subject.frame.chains[chain];
  const std::vector<StripPanel> panels = strip_panels(picture, subject, state);
  note_undrawn(picture, subject, chain);
  const scene::Camera camera = strip_camera(subject.scene, state, panels);
  const auto heading = [&](double cell_width) {
    std::size_t lines = 0;
    for (const StripPanel& panel : panels)
      lines = std::max(lines, wrapped(panel.heading, subject.theme, cell_width).size());
    return heading_pitch * static_cast<double>(lines);
  };
  const Rect room{area.low, area.high - Vec2{0, captions_height(subject.scene, area.size().x)}};
  const auto count = static_cast<int>(panels.size());
  const int columns = std::min(subject.scene.strip.columns, count);
  const std::vector<Rect> cells =
      columns > 0 ? grid_of(room, count, columns) : best_grid(room, count, camera, heading);
  const double heading_height = heading(cells[0].size().x);
  scene::Scene shown = subject.scene;
  for (int i = 0; i < count; ++i) {
    shown.view.step->index = panels[i].index;
    Canvas canvas{{shown, subject.frame, subject.theme},
                  picture,
                  cells[i].inset(3),
                  projection_for(camera, shown.up, without_margins(cells[i], heading_height))};
    canvas.only = scene::trunk_of(canvas.world(), chain);
    open_panel(canvas);
    canvas.group("notes");
    if (shown.show.notes) draw_notes(canvas);
    canvas.group("guides", chain);
    if (shown.show.limits) draw_limits(canvas, chain);
    draw_step_guides(canvas, chain, panels[i].index);
    canvas.group("chain", chain);
    canvas.projection.flat() ? draw_flat_chain(canvas, chain) : draw_solids(canvas, pieces_of(canvas));
    draw_chain_marks(canvas, chain);
    canvas.group("target", chain);
    if (shown.show.targets)
      draw_target(canvas, {}, state.goal.target,
                  play::out_of_reach(state.result) ? std::optional(canvas.theme.miss) : std::nullopt, 5);
    canvas.group("marks", chain);
    draw_step_marks(canvas, chain, panels[i].index);
    close_panel(canvas, panels[i].heading);
  }
  Canvas whole{subject, picture, area};
  whole.add(Pane{area});
  draw_captions(whole, area.high.y);
}

}  // namespace picture
