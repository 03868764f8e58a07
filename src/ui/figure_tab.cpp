// Composing and capturing a figure. While this tab is open, the scene is shown in the figure's frame.

#include <fmt/format.h>

#include <algorithm>

#include "edit/commands.hpp"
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

void note_buttons(Session& session) {
  scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  const double width = share_of_line(4);
  const std::string name = chain ? scene.world.chains[*chain].name : "";
  const play::ChainFrame* state = chain ? state_of(session, *chain) : nullptr;
  const int bones = state ? static_cast<int>(state->shown.rotations.size()) : 1;
  using scene::NoteType;
  if (button("Caption", "Adds a line under the picture.", {.width = width}))
    scene.notes.push_back({NoteType::caption, "Caption"});
  same_line();
  if (button("Label", "Adds a name pinned to a joint or, with no chain, to a point that you can drag.",
             {.width = width})) {
    scene.notes.push_back({NoteType::label, "label", name, bones / 2, 1, scene.view.camera->center});
  }
  same_line();
  if (button("Angle", "Measures the turn at a joint.", {.width = width, .enabled = state != nullptr}))
    scene.notes.push_back({NoteType::angle, "", name, bones / 2});
  same_line();
  if (button("Length", "Measures between two joints.", {.width = width, .enabled = state != nullptr}))
    scene.notes.push_back({NoteType::length, "", name, 0, 1});
}

void note_list(Session& session) {
  auto& notes = session.scene().notes;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const std::string path = fmt::format("notes.{}", i);
    const Scope scope(path);
    rule();
    for (const scene::Field& field : members_of(scene::find_field(scene::field_of(session.scene()), path))) {
      if (const auto* type = std::get_if<scene::Choice>(&field.slot)) {
        text(type->names[type->index], theme().text, Type::bold);
      } else {
        edit_field(session, field);
      }
    }
    if (button("Remove", "Removes this note.")) {
      notes.erase(notes.begin() + static_cast<std::ptrdiff_t>(i));
      return;
    }
  }
}

}  // namespace

void figure_tab(Session& session) {
  Preferences& preferences = session.preferences;
  const Scope scope("figure");
  size_presets(session.scene().figure);
  edit_field(session, "figure");
  if (session.scene().figure.content == scene::Content::strip && !session.scene().view.step)
    hint("Press S to see the strip here.");
  rule();
  format_row("Stills as", "Both carry the scene: drop one on the window and it is live again.",
             {"png", "svg"}, preferences.still_format);
  format_row("Recordings as", "Numbered PNG frames need no ffmpeg.", {"gif", "mp4", "webm", "png frames"},
             preferences.motion_format);
  label("Folder", "Where captures go. None replaces an earlier one.");
  text_input("Folder", preferences.capture_folder, false, "the current folder");
  checkbox("Pointer in live recordings", "Draws the pointer where you moved it.", preferences.draw_pointer);
  const double width = share_of_line(3);
  if (button("Still", "Saves the picture in the frame. (F12)", {.width = width, .chosen = true}))
    capture(session, Capture::still);
  same_line();
  if (button("One lap", "Records the whole timeline as a seamless loop. (F9)",
             {.width = width, .chosen = true, .enabled = !session.progress}))
    capture(session, Capture::lap);
  same_line();
  if (button("Live", "Records what you do until you stop it. (F10)",
             {.width = width, .chosen = true, .enabled = !session.progress}))
    capture(session, Capture::live);
  rule();
  for (const std::string_view path : {"trail", "ghosts", "ghost_gap"}) edit_field(session, path);
  if (disclosure("Overlays", "What the picture shows.")) {
    for (const scene::Field& field : overlay_switches(session)) edit_field(session, field);
  }
  if (!disclosure("Notes", "Captions, labels and measurements.", true)) return;
  note_buttons(session);
  note_list(session);
}

}  // namespace ui
