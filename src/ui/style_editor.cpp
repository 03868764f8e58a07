// The scene's style: its sizes, its font, and each role's colour.

#include <cmath>

#include "store/styles.hpp"
#include "ui/capture_path.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void edit_role(const scene::Field& role, Color shown) {
  std::string& value = *std::get<std::string*>(role.slot);
  const Scope scope(role.info.label);
  label(role.info.label, role.info.help);
  float parts[]{shown.r / 255.0F, shown.g / 255.0F, shown.b / 255.0F};
  if (ImGui::ColorEdit3(
          "##swatch", parts,
          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions)) {
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(255 * part)); };
    value = picture::hex_of({byte(parts[0]), byte(parts[1]), byte(parts[2])});
  }
  mark("swatch");
  same_line();
  // A colour is often copied without its number sign.
  if (text_input("hex", value, false, picture::hex_of(shown).c_str()) && value.size() == 6)
    value.insert(0, "#");
}

void edit_colors(Session& session) {
  scene::Scene& scene = session.scene();
  const bool dark = scene.figure.theme == scene::ThemeName::dark;
  hint(dark ? "For the dark theme. Change the theme above for the light one's."
            : "For the light theme. Change the theme above for the dark one's.");
  picture::Theme shown = picture::figure_theme(scene);
  const scene::Fields roles =
      members_of(scene::find_field(scene::field_of(scene.style), dark ? "dark" : "light"));
  for (std::size_t i = 0; i < roles.size(); ++i) edit_role(roles[i], *picture::roles_of(shown)[i]);
}

}  // namespace

void edit_style(Session& session) {
  scene::Style& style = session.scene().style;
  const Scope scope("style");
  const auto open = [&](const std::string& source) {
    attempt(session, [&] { style = store::open_style(source); });
  };
  const std::string presets[]{"iklab's own", "grey", "colour-blind"};
  label("Start from", "Replaces the whole style. Undo brings yours back.");
  if (const auto picked = dropdown("Start from", presets, "a built-in style…")) {
    if (*picked == 0) style = {};
    if (*picked > 0) open(presets[*picked]);
  }
  label("Style file", "Type the path of a style, and press Enter. It is copied into the scene.");
  if (std::string file; text_input("Style file", file, false, "a .json file to read")) open(file);

  const scene::Fields fields = members_of(scene::field_of(style));
  const scene::Info& font = scene::member(fields, "font").info;
  label(font.label, font.help);
  if (scene::Style changed = style; text_input(font.label, changed.font, false, "Inter")) {
    attempt(session, [&] {
      store::read_font(changed);
      style = changed;
    });
  }
  if (double size = picture::text_size_of(session.scene());
      edit_number(scene::member(fields, "text_size").info, size))
    style.text_size = size;
  for (const std::string_view key : {"line_width", "patterns"})
    edit_field(session, scene::member(fields, key));
  if (button("Save the style", "Writes it to a file, for other scenes and for --style.", {.width = room()})) {
    attempt(session, [&] {
      const os::Path path = capture_path(session, "-style.json");
      os::write_file(path, store::style_text(style, path));
      notify(session, "Saved " + os::to_text(path));
    });
  }
  if (disclosure("Colours", "One for each role.")) edit_colors(session);
}

}  // namespace ui
