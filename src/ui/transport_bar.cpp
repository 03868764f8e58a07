// The bar along the bottom: the timeline, the stepper, or a capture's progress.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edit/commands.hpp"
#include "edit/report.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

constexpr double capture_width = 192;

void readout(const std::string& words, double width, Color color) {
  same_line();
  ImGui::Dummy(im({width, row_height}));
  push_type(Type::small);
  draw_text(item_box(), words, color, 0.5);
  pop_type();
  same_line();
}

void speed_menu(Session& session) {
  constexpr double speeds[]{0.1, 0.25, 0.5, 1, 2, 4};
  std::vector<std::string> names;
  for (const double speed : speeds) names.push_back(fmt::format("{}×", speed));
  if (const auto picked = dropdown("Speed", names, fmt::format("{}×", session.speed), 70))
    session.speed = speeds[*picked];
}

void timeline(Session& session) {
  scene::Scene& scene = session.scene();
  if (button(scene.view.paused ? "Play" : "Pause", "Space", {.width = 64})) toggle_play(session);
  same_line();
  if (button("Step", "Pauses, and goes inside this frame's solve. (S)",
             {.enabled = current_chain(session).has_value()}))
    toggle_stepper(session);
  same_line();
  if (button("Reset", "Back to the start, with dragged targets on their paths again. (Home)")) reset(session);
  same_line();
  constexpr double after = 104 + 70 + 18;
  if (double share = scene.view.time / scene.world.duration;
      scrubber("Timeline", share, room() - after - capture_width, edit::pops_of(session))) {
    seek(session, share * scene.world.duration);
  }
  readout(fmt::format("{:.2f} / {:.2f} s", scene.view.time, scene.world.duration), 104, theme().muted);
  speed_menu(session);
}

void stepper(Session& session) {
  scene::Scene& scene = session.scene();
  const play::ChainFrame* state = stepped_state(session);
  const int moves = state ? static_cast<int>(state->trace.steps.size()) : 0;
  int& index = scene.view.step->index;
  if (button(session.open.step_clock ? "Pause" : "Play", "Plays the solve slowly. (Space)", {.width = 64}))
    toggle_play(session);
  same_line();
  const bool done = button("Done", "Back to the timeline. (S)", {.chosen = true});
  same_line();
  if (button("←", "One step back. (Left; with Shift a pass, with Ctrl an iteration)",
             {.width = 34, .enabled = index > 0}))
    step(session, session.stride, -1);
  same_line();
  if (button("→", "One step on. (Right; with Shift a pass, with Ctrl an iteration)",
             {.width = 34, .enabled = index < moves}))
    step(session, session.stride, 1);
  same_line();
  const std::string strides[]{"by move", "by pass", "by iteration"};
  if (const auto picked = dropdown("Stride", strides, strides[static_cast<int>(session.stride)], 112))
    session.stride = static_cast<scene::Stride>(*picked);
  same_line();
  constexpr double after = 104 + 6;
  if (double share = moves > 0 ? static_cast<double>(index) / moves : 0;
      scrubber("Moves", share, room() - after - capture_width - 6)) {
    index = static_cast<int>(std::lround(share * moves));
  }
  readout(fmt::format("move {} of {}", std::min(index, moves), moves), 104, theme().muted);
  ImGui::Dummy({0, 0});
  if (done) toggle_stepper(session);
}

void capture_buttons(Session& session) {
  if (button("Screenshot", "Saves a still, as set in the Figure tab. (F12)", {.width = 98}))
    request_capture(session, Capture::still);
  same_line();
  const bool stepping = session.scene().view.step.has_value();
  if (button("Record",
             stepping ? "Records this solve, step by step. (F9)"
                      : "Records one seamless lap, as set in the Figure tab. (F9)",
             {.width = 78, .color = theme().miss})) {
    request_capture(session, Capture::lap);
  }
}

}  // namespace

void transport_bar(Session& session, const Rect& area) {
  begin_panel("transport", area, {14, 11});
  fill({area.low, {area.high.x, area.low.y + 1}}, theme().control, 0);
  auto& progress = session.progress;
  if (progress && !progress->live) {
    ImGui::Dummy({0, 0});
    readout(progress->text, 190, theme().text);
    progress_bar(progress->share.value_or(1), room() - 90);
    same_line();
    progress->cancel_asked |= button("Cancel", "Stops, and leaves no file. (Escape)", {.width = 78});
  } else {
    if (session.scene().view.step) {
      stepper(session);
    } else {
      timeline(session);
    }
    ImGui::SetCursorScreenPos(im({area.high.x - 14 - 182, area.low.y + 11}));
    if (progress) {
      progress->stop_asked |=
          button("Stop", "Ends the recording, and saves it. (F10)", {.width = 98, .color = theme().miss});
      same_line();
      progress->cancel_asked |= button("Cancel", "Stops, and leaves no file. (Escape)", {.width = 78});
    } else {
      capture_buttons(session);
    }
  }
  end_panel();
}

}  // namespace ui
