// What stands over the window: the help, a question, the file browser.

#include <algorithm>
#include <utility>

#include "edit/actions.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void help(Session& session) {
  std::vector<std::pair<std::string_view, std::string_view>> rows{
      {"Drag", "Move a target, pole, root or orbit"},
      {"Drag elsewhere", "Pan"},
      {"Right-drag", "Orbit the camera"},
      {"Wheel", "Zoom about the pointer"},
      {"Double-click", "Type a slider's value"},
      {"Drop a file", "Open a scene, image or rig"}};
  for (const edit::Action& action : edit::actions()) {
    if (!action.key.empty() && !action.label.empty()) rows.emplace_back(action.key, action.label);
  }
  text("Keys and gestures", theme().text, Type::heading);
  constexpr double line = 19;
  const std::size_t per_column = (rows.size() + 1) / 2;
  begin_scroll("keys", {0, std::min(line * static_cast<double>(per_column) + 4,
                                    ImGui::GetIO().DisplaySize.y - 140.0)});
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const double column = room() / 2;
  gap(line * static_cast<double>(per_column));
  push_type(Type::small);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t column_index = i / per_column;
    const Vec2 at = corner + Vec2(column_index, i % per_column) * Vec2{column, line};
    draw_text({at, at + Vec2{110, line}}, rows[i].first, theme().accent);
    draw_text({at + Vec2{116, 0}, at + Vec2{column, line}}, rows[i].second, theme().text);
  }
  pop_type();
  ImGui::EndChild();
  if (button("Close", "", {.width = 90, .chosen = true})) dismiss(session);
}

void question(Session& session) {
  const Question asked = session.question;
  text(asked.title, theme().text, Type::heading);
  paragraph(asked.text, theme().muted);
  gap(4);
  const double width = share_of_line(3);
  const bool entered = std::exchange(session.enter_pressed, false);
  for (const Answer& answer : asked.answers) {
    const bool first = &answer == asked.answers.data();
    if (!first) same_line();
    if (!button(answer.label, "", {.width = width, .chosen = first}) && !(first && entered)) continue;
    if (!answer.choose) return dismiss(session);
    session.dialog = Dialog::none;
    return answer.choose(session);
  }
}

}  // namespace

void dialogs(Session& session) {
  const Dialog dialog = session.dialog;
  const bool just_opened = std::exchange(session.dialog_shown, dialog) != dialog;
  if (dialog != Dialog::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  if (!ImGui::IsPopupOpen("dialog")) return;
  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  const double width = std::min(dialog == Dialog::help       ? 720.0
                                : dialog == Dialog::question ? 440
                                                             : 560,
                                screen.x - 20);
  ImGui::SetNextWindowPos(im(screen / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints(im({width, 0}), im({width, screen.y}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 18});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  const bool open = ImGui::BeginPopupModal(
      "dialog", nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(2);
  if (!open) return;
  if (dialog == Dialog::help) help(session);
  if (dialog == Dialog::question) question(session);
  if (dialog == Dialog::open || dialog == Dialog::save || dialog == Dialog::bake)
    file_browser(session, dialog, just_opened);
  if (session.dialog == Dialog::none) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace ui
