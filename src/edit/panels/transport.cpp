// The bar under the picture: the timeline, or the stepper.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edit/commands.hpp"
#include "edit/panels/panels.hpp"
#include "edit/report.hpp"
#include "edit/timeline.hpp"

namespace edit {
namespace {

/// A heavy scene's picture can be far behind the timeline, since every frame on the way is solved.
std::string clock_text(const Session& session) {
  const scene::Scene& scene = session.scene();
  const auto& shot = session.open.shot;
  const bool behind = scene.view.paused && shot && std::abs(shot->frame.time - scene.view.time) > 0.5;
  return behind ? fmt::format("{:.2f} s so far…", shot->frame.time)
                : fmt::format("{:.2f} / {:.2f} s", scene.view.time, scene.world.duration);
}

void timeline(Form& form, Session& session) {
  const scene::World& world = session.scene().world;
  double time = session.scene().view.time;
  if (!form.scrubber({"Timeline", world.duration, 1 / world.rate, clock_text(session), pops_of(session)},
                     time))
    return;
  session.scene().view.paused = true;
  seek(session, time);
}

void stepper(Form& form, Session& session) {
  const play::ChainFrame* state = stepped_state(session);
  const auto moves = static_cast<double>(state ? state->trace.steps.size() : 0);
  double index = std::min<double>(session.scene().view.step->index, moves);
  if (form.button({.label = "←",
                   .help = "One step back. (Left; with Shift a pass, with Ctrl an iteration)",
                   .id = "Earlier",
                   .enabled = index > 0,
                   .width = 34}))
    step(session, session.stride, -1);
  if (form.button({.label = "→",
                   .help = "One step on. (Right; with Shift a pass, with Ctrl an iteration)",
                   .id = "Later",
                   .enabled = index < moves,
                   .width = 34}))
    step(session, session.stride, 1);
  if (form.is_for_authors() && !session.open.take && !session.is_pictured && !session.presenting &&
      form.button(
          {"Key", "Puts this solve on the timeline, which holds still while the stepper walks through it."}))
    after_panel(session, insert_steps);
  if (form.scrubber({"Moves", moves, 1, fmt::format("move {} of {}", index, moves)}, index))
    session.scene().view.step->index = static_cast<int>(index);
}

}  // namespace

bool transport(Form& form, Session& session) {
  const scene::View& view = session.scene().view;
  const bool stepping = in_stepper(session.scene());
  const bool playing = stepping ? session.open.step_clock.has_value() : !view.paused;
  if (form.button({.label = playing ? "Pause" : "Play",
                   .help = stepping ? "Plays the solve slowly. (Space)" : "Space",
                   .id = "Play",
                   .width = 64}))
    toggle_play(session);
  const bool toggled = form.button(
      {.label = view.step ? "Done" : "Step",
       .help = view.step ? "Back to the timeline. (S)" : "Pauses, and goes inside this frame's solve. (S)",
       .id = "Step",
       .enabled = current_chain(session).has_value(),
       .chosen = view.step.has_value()});
  const bool resets =
      form.button({"Reset", "Back to the start, with dragged targets on their paths again. (Home)"});
  stepping ? stepper(form, session) : timeline(form, session);
  if (toggled) toggle_stepper(session);
  return resets;
}

}  // namespace edit
