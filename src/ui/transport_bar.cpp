// The bar along the bottom: the timeline, the stepper, or a capture's progress.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edit/actions.hpp"
#include "edit/commands.hpp"
#include "edit/timeline.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"
#include "ui/window_form.hpp"

namespace ui {
namespace {

constexpr double capture_width = 192;

void speed_menu(Session& session) {
  constexpr double speeds[]{0.1, 0.25, 0.5, 1, 2, 4};
  std::vector<std::string> names;
  for (const double speed : speeds) names.push_back(fmt::format("{}×", speed));
  if (const auto picked = dropdown("Speed", names, fmt::format("{}×", session.speed), 70))
    session.speed = speeds[*picked];
}

void stride_menu(Session& session) {
  const std::string strides[]{"by move", "by pass", "by iteration"};
  if (const auto picked = dropdown("Stride", strides, strides[static_cast<int>(session.stride)], 112))
    session.stride = static_cast<scene::Stride>(*picked);
}

void playback(Session& session) {
  const bool stepping = edit::in_stepper(session.scene());
  WindowForm form;
  form.bar_end = (session.presenting ? 0 : capture_width) + (stepping ? 112 : 70) + 6;
  if (edit::transport(form, session)) reset(session);
  stepping ? stride_menu(session) : speed_menu(session);
}

void capture_buttons(Session& session) {
  if (button("Screenshot", "Saves a still, as set in the Figure tab. (F12)", {.width = 98}))
    request_capture(session, Capture::still);
  same_line();
  const bool stepping = edit::in_stepper(session.scene());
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
  if (progress) {
    ImGui::Dummy({0, 0});
    readout(progress->text, 190, theme().text);
    progress_bar(progress->share.value_or(1), room() - 90);
    same_line();
    progress->cancel_asked |= button("Cancel", "Stops, and leaves no file. (Escape)", {.width = 78});
  } else {
    playback(session);
    ImGui::SetCursorScreenPos(im({area.high.x - 14 - 182, area.low.y + 11}));
    if (const auto& take = session.open.take) {
      if (button(fmt::format("Stop  {:.0f} s", std::floor(take->seconds())),
                 "Ends the take, and records it. (F10)", {.width = 98, .color = theme().miss, .id = "Stop"}))
        toggle_take(session);
      same_line();
      if (button("Cancel", "Stops, and keeps no take. (Escape)", {.width = 78}))
        edit::press(session, "Escape");
    } else if (!session.presenting) {
      capture_buttons(session);
    }
  }
  end_panel();
}

}  // namespace ui
