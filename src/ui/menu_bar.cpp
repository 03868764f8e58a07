#include <algorithm>
#include <utility>

#include "edit/actions.hpp"
#include "edit/documents.hpp"
#include "edit/lessons.hpp"
#include "store/files.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

constexpr double tick_room = 18;

void recent_rows(Session& session) {
  if (!session.preferences.recent.empty()) rule();
  for (const std::string& file : std::vector(session.preferences.recent)) {
    const Scope scope(file);
    const bool picked = list_row(os::to_text(os::to_path(file).filename()), false, "", true, tick_room);
    tooltip(file);
    if (!picked) continue;
    ImGui::CloseCurrentPopup();
    open_source(session, file);
  }
}

void action_rows(Session& session, std::string_view menu) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (const edit::Action& action : edit::actions()) {
    if (action.menu != menu) continue;
    if (!action.run) {
      rule();
      continue;
    }
    const bool picked =
        list_row(action.label, false, action.key, !action.enabled || action.enabled(session), tick_room);
    if (action.checked && action.checked(session))
      draw_text({item_box().low + Vec2{7, 0}, item_box().high}, "✓", theme().accent);
    if (picked) {
      ImGui::CloseCurrentPopup();
      action.run(session);
    }
    if (action.label == "Save as…") recent_rows(session);
  }
  ImGui::PopStyleVar();
}

void scene_rows(Session& session, bool lessons) {
  const std::string open = store::built_in_name(session.open.document.source());
  std::string part;
  for (const store::BuiltIn& built_in : store::built_ins()) {
    if (built_in.lesson != lessons) continue;
    if (std::exchange(part, built_in.part) != built_in.part) {
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
      ImGui::Dummy(im({room(), 21}));
      ImGui::PopStyleVar();
      push_type(Type::small);
      draw_text({item_box().low + Vec2{8, 3}, item_box().high}, part, theme().accent);
      pop_type();
    }
    const bool done =
        !built_in.asks.empty() && std::ranges::all_of(built_in.asks, [&](const std::string& ask) {
          return is_done(session, built_in.id, ask);
        });
    if (list_row(built_in.title + (done ? "  ✓" : ""), open == built_in.name, built_in.about)) {
      ImGui::CloseCurrentPopup();
      open_source(session, built_in.name);
    }
  }
}

/// While one menu is open, pointing at another's title opens that.
void menu(Session& session, const char* title, bool any_open) {
  const bool clicked =
      button(title, "", {.chosen = ImGui::IsPopupOpen(title), .flat = true, .color = theme().text});
  const Rect face = item_box();
  if (clicked || (any_open && !ImGui::IsPopupOpen(title) && face.contains(pointer())))
    ImGui::OpenPopup(title);
  ImGui::SameLine(0, 0);
  if (!ImGui::IsPopupOpen(title)) return;
  const std::string_view name = title;
  const bool of_scenes = name == "Scenes" || name == "Lessons";
  const double screen = ImGui::GetIO().DisplaySize.x;
  const double width = std::min(of_scenes ? 700.0 : 310.0, screen - 8);
  ImGui::SetNextWindowPos(im({std::min(face.low.x, screen - width - 4), face.high.y + 3}));
  ImGui::SetNextWindowSizeConstraints(im({width, 0}),
                                      im({width, ImGui::GetIO().DisplaySize.y - face.high.y - 8}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {5, 5});
  const bool open = ImGui::BeginPopup(title, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) return;
  {
    const Scope scope(title);
    if (of_scenes) scene_rows(session, name == "Lessons");
    action_rows(session, title);
  }
  ImGui::EndPopup();
}

}  // namespace

void menu_bar(Session& session, const Rect& area) {
  static constexpr const char* titles[]{"File", "Edit", "View", "Scenes", "Lessons", "Help"};
  constexpr double view_button = 52;
  begin_panel("menus", area, {6, 3});
  const bool any_open =
      std::ranges::any_of(titles, [](const char* title) { return ImGui::IsPopupOpen(title); });
  for (const char* title : titles) menu(session, title, any_open);

  const scene::Camera& camera = *session.scene().view.camera;
  const bool flat = camera.yaw == 0 && camera.pitch == 0;
  const Rect status{vec(ImGui::GetCursorScreenPos()), {area.high.x - 3 * view_button - 24, area.high.y - 3}};
  if (session.open.solving && !session.open.drag) draw_text(status, "Solving…", theme().muted, 1);
  ImGui::SetCursorScreenPos(im({area.high.x - 3 * view_button - 10, area.low.y + 3}));
  if (button("Front", "The flat front view. (1)",
             {.width = view_button, .flat = true, .color = flat ? theme().text : theme().muted}))
    press(session, "1");
  ImGui::SameLine(0, 0);
  if (button("3D", "From above and to the side. Drag with the right button to orbit. (3)",
             {.width = view_button, .flat = true, .color = flat ? theme().muted : theme().text}))
    press(session, "3");
  ImGui::SameLine(0, 0);
  if (button("Fit", "Frames everything. (F)", {.width = view_button, .flat = true})) press(session, "F");
  end_panel();
}

}  // namespace ui
