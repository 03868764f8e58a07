// The bar under the picture: the timeline, or the stepper.

#include <fmt/format.h>

#include "edit/commands.hpp"
#include "edit/report.hpp"
#include "web/player/panels.hpp"

namespace web {
namespace {

/// A heavy scene's picture can be far behind the timeline, since every frame on the way is solved.
std::string clock_text(const edit::Session& session) {
  const scene::View& view = session.scene().view;
  const auto& shot = session.open.shot;
  const bool behind =
      view.paused && shot && std::abs(shot->frame.time - view.time) > 1.5 / session.scene().world.rate;
  return behind ? fmt::format("{:.2f} s shown; solving up to {:.2f} s…", shot->frame.time, view.time)
                : fmt::format("{:.2f} s", view.time);
}

}  // namespace

bool transport(Form& form, edit::Session& session) {
  scene::Scene& scene = session.scene();
  scene::View& view = scene.view;
  const bool playing = view.step ? session.open.step_clock.has_value() : !view.paused;
  if (form.button("Play", {playing ? "Pause" : "Play", "play"})) toggle_play(session);
  const bool toggled = form.button(
      "Step", {view.step ? "Done" : "Step", view.step ? "chosen" : "", current_chain(session).has_value()});
  const bool resets = form.button("Reset", {"Reset"});
  if (view.step) {
    const auto chain = scene::find_named(scene.world.chains, view.step->chain);
    const play::ChainFrame* state = chain ? state_of(session, *chain) : nullptr;
    const auto moves = static_cast<double>(state ? state->trace.steps.size() : 0);
    double index = std::min<double>(view.step->index, moves);
    if (form.button("Earlier", {"← Move", "", index > 0})) step(session, session.stride, -1);
    if (form.button("Later", {"Move →", "", index < moves})) step(session, session.stride, 1);
    if (form.scrubber("Moves", index, moves, 1, fmt::format("move {} of {}", index, moves)))
      view.step->index = static_cast<int>(index);
  } else if (double time = view.time; form.scrubber("Time", time, scene.world.duration, 1 / scene.world.rate,
                                                    clock_text(session), edit::pops_of(session))) {
    view.paused = true;
    seek(session, time);
  }
  if (toggled) toggle_stepper(session);
  return resets;
}

}  // namespace web
