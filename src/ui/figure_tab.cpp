// Composing and capturing a figure. While this tab is open, the scene is shown in the figure's frame.

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "edit/commands.hpp"
#include "edit/controls.hpp"
#include "lesson/stepping.hpp"
#include "picture/plots.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void size_presets(scene::Figure& figure) {
  constexpr std::pair<int, int> sizes[]{{640, 360},   {960, 540}, {1280, 720}, {1920, 1080},
                                        {3840, 2160}, {800, 600}, {1080, 1080}};
  const auto name = [](int width, int height) { return fmt::format("{} × {}", width, height); };
  std::vector<std::string> names;
  for (const auto& [width, height] : sizes) names.push_back(name(width, height));
  label("Size", "In pixels, whatever the window's size.");
  if (const auto picked = dropdown("Size", names, name(figure.width, figure.height)))
    std::tie(figure.width, figure.height) = sizes[*picked];
}

void format_row(std::string_view title, std::string_view help, const std::vector<std::string>& formats,
                std::string& format) {
  label(title, help);
  if (const auto picked = dropdown(title, formats, format)) format = formats[*picked];
}

void edit_print_width(Session& session, const scene::Info& info) {
  constexpr double one_column = 84;
  auto& width = session.scene().figure.print_width;
  if (bool printed = width.has_value(); checkbox("For print", info.help, printed)) {
    width = printed ? std::optional(one_column) : std::nullopt;
    if (printed) session.scene().figure.theme = scene::ThemeName::light;
    if (printed) picture::make_room(session.scene());
  }
  if (width) edit_number(info, *width);
}

bool choose_plots(std::vector<scene::Plot>& plots) {
  const std::vector<scene::Plot> before = plots;
  if (plots.empty()) hint("iklab chooses the plots until you tick one.");
  for (std::size_t i = 0; i < std::size(picture::plot_titles); ++i) {
    const auto plot = static_cast<scene::Plot>(i);
    bool chosen = std::ranges::count(plots, plot) > 0;
    if (!checkbox(picture::plot_titles[i], "Draws this plot.", chosen)) continue;
    std::erase(plots, plot);
    if (chosen && plots.size() < std::size(picture::plot_titles)) plots.push_back(plot);
  }
  return plots != before;
}

void edit_strip(Session& session) {
  scene::Scene& scene = session.scene();
  scene::Strip& strip = scene.strip;
  const Scope scope("strip");
  if (!scene.view.step) hint("Press S to see the strip here.");
  const play::ChainFrame* state = stepped_state(session);
  if (!state) return;
  for (const std::string_view path :
       {"strip.numbering", "strip.columns", "show.explanation", "show.joint_numbers", "show.from_one"})
    edit_field(session, path);
  if (bool chosen = !strip.moves.empty();
      checkbox("Choose the panels", "Which move each shows, and its caption.", chosen)) {
    strip.moves = chosen ? lesson::stops(state->trace, scene.figure.stride) : std::vector<int>();
    strip.moves.resize(std::min<std::size_t>(strip.moves.size(), 4));
  }
  const auto last = static_cast<double>(state->trace.steps.size());
  for (std::size_t i = 0; i < strip.moves.size(); ++i) {
    const std::string name = fmt::format("Panel {}", i + 1);
    const Scope panel(name);
    if (double move = strip.moves[i]; edit_number(
            {"", name, "How many moves have been made.", "", {0, 1e9}, {{0, std::clamp(last, 1.0, 60.0)}}},
            move, true))
      strip.moves[i] = static_cast<int>(move);
    label("Caption", "In place of the panel's heading.");
    std::string caption = i < strip.captions.size() ? strip.captions[i] : "";
    edit_authored(session, "Caption", caption);
    if (!caption.empty() && i >= strip.captions.size()) strip.captions.resize(i + 1);
    if (i < strip.captions.size()) strip.captions[i] = caption;
  }
  if (strip.moves.empty()) return;
  const double width = share_of_line(2);
  if (button("Add a panel", "With the next move.",
             {.width = width, .enabled = std::ssize(strip.moves) < scene::max_panels}))
    strip.moves.push_back(lesson::next_stop(state->trace, strip.moves.back(), scene.figure.stride, 1));
  same_line();
  if (button("Remove the last", "Removes that panel.", {.width = width})) {
    strip.moves.pop_back();
    strip.captions.resize(std::min(strip.captions.size(), strip.moves.size()));
  }
}

}  // namespace

void figure_tab(Session& session) {
  Preferences& preferences = session.preferences;
  const Scope scope("figure");
  size_presets(session.scene().figure);
  scene::Figure& figure = session.scene().figure;
  const scene::Content before = figure.content;
  for (const scene::Field& field : members_of(field_at(session, "figure"))) {
    if (!field.relevant) continue;
    if (field.info.key == "plots") {
      if (!choose_plots(figure.plots) || !figure.print_width) continue;
      figure.height = 1;
      picture::make_room(session.scene());
    } else if (field.info.key == "print_width") {
      edit_print_width(session, field.info);
    } else {
      edit_field(session, field);
    }
  }
  if (figure.content == scene::Content::strip && before != figure.content && !session.scene().view.step)
    toggle_stepper(session);
  rule();
  format_row("Screenshots as",
             "Drop a png, svg or pdf on the window and it is live again. An html page is live in a browser.",
             {"png", "svg", "pdf", "html"}, preferences.still_format);
  format_row("Recordings as",
             "Each carries its scene, so it opens again. MP4 and WebM need the ffmpeg program.",
             {"gif", "mp4", "webm", "png frames"}, preferences.motion_format);
  label("Folder", "Where captures go. None replaces an earlier one.");
  text_input("Folder", preferences.capture_folder, false, "the current folder");
  checkbox("Pointer in new takes", "Draws the pointer where you moved it.", preferences.draw_pointer);
  const double width = share_of_line(3);
  if (button("Screenshot", "Saves the picture in the frame. (F12)", {.width = width, .chosen = true}))
    request_capture(session, Capture::still);
  same_line();
  if (button("Record", "Records the whole timeline as a seamless loop. (F9)",
             {.width = width, .chosen = true, .enabled = !session.progress}))
    request_capture(session, Capture::lap);
  same_line();
  if (button("Take", "Records what you do as keys, which you can then edit and record again. (F10)",
             {.width = width, .chosen = true, .enabled = !session.progress}))
    toggle_take(session);
  rule();
  if (figure.content == scene::Content::strip &&
      disclosure("Strip", "Its panels, their numbers and their captions.", true))
    edit_strip(session);
  if (disclosure("Style", "Colours, font, text size and line width.")) edit_style(session);
  if (!session.scene().lesson &&
      disclosure("Controls of a web page", "What the reader of an html page can change.")) {
    const Scope controls("controls");
    std::vector<std::string> offered = edit::offered_controls(session.scene());
    choose_controls(session, offered);
    if (offered != edit::offered_controls(session.scene())) session.scene().controls = offered;
  }
  if (disclosure("Camera", "Its angles, and the joint that it follows.")) {
    const Scope camera("camera");
    for (const std::string_view path : {"camera.yaw", "camera.pitch", "camera.follow"})
      edit_field(session, path);
  }
  if (disclosure("Overlays", "What the picture shows.")) {
    overlay_groups(session);
    subheading("Motion");
    for (const std::string_view path : {"trail", "ghosts", "ghost_gap"}) edit_field(session, path);
  }
  if (disclosure("Notes", "Captions, labels, measurements and arrows. Drag them in the picture.", true))
    edit_notes(session);
}

}  // namespace ui
