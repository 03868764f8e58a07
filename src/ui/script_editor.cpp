// A chain's script: its code with line numbers, its errors, what it prints, and its grade.

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "edit/scripts.hpp"
#include "script/starters.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// A new line begins with the indentation of the one before.
int keep_indentation(ImGuiInputTextCallbackData* data) {
  const std::string_view before(data->Buf, data->CursorPos);
  const std::string& earlier = *static_cast<const std::string*>(data->UserData);
  if (before.size() < 2 || before.back() != '\n' || data->BufTextLen != std::ssize(earlier) + 1) return 0;
  const std::string_view line = before.substr(before.rfind('\n', before.size() - 2) + 1);
  const std::string indentation(line.substr(0, line.find_first_not_of(" \t")));
  data->InsertChars(data->CursorPos, indentation.c_str());
  return 0;
}

/// It is as tall as its text, so that the panel scrolls it and the numbers stay beside their lines.
bool code_box(std::string& code, bool read_only, int marked, Color mark_color) {
  constexpr double gutter = 26;
  constexpr double padding = 5;
  push_type(Type::code);
  const double line = ImGui::GetFontSize();
  const auto lines = static_cast<int>(std::ranges::count(code, '\n')) + 1;
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size{room(), line * (lines + 1) + 2 * padding};
  const auto row = [&](int number) {
    const Vec2 low = corner + Vec2{0, padding + line * (number - 1)};
    return Rect{low, low + Vec2{size.x, line}};
  };
  fill({corner, corner + size}, theme().background);
  if (marked > 0 && marked <= lines) fill(row(marked), faded(mark_color, 0.28), 0);
  for (int number = 1; number <= lines; ++number)
    draw_text({row(number).low, row(number).low + Vec2{gutter - 2, line}}, std::to_string(number),
              number == marked ? mark_color : faded(theme().muted, 0.7), 1);
  ImGui::SetCursorScreenPos(im(corner + Vec2{gutter, 0}));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  // An active box keeps its own copy of the text, and would put that back over code from another window.
  const ImGuiID last_text = ImGui::GetID("last text");
  const ImGuiID revision = ImGui::GetID("revision");
  const auto digest = [&] { return static_cast<int>(std::hash<std::string>()(code)); };
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  if (storage.GetInt(last_text, digest()) != digest()) storage.SetInt(revision, storage.GetInt(revision) + 1);
  ImGui::PushID(storage.GetInt(revision));
  std::string earlier = code;
  const bool changed = ImGui::InputTextMultiline(
      "##code", &code, im(size - Vec2{gutter, 0}),
      read_only ? ImGuiInputTextFlags_ReadOnly
                : ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackEdit,
      keep_indentation, &earlier);
  ImGui::PopID();
  storage.SetInt(last_text, digest());
  ImGui::PopStyleColor();
  mark("Code");
  pop_type();
  return changed;
}

void show_score(const Session& session) {
  const auto& grade = session.open.grade;
  if (!grade) return text("Grading…", theme().muted, Type::bold);
  text(fmt::format("Passes {} of {} cases", grade->passed(), grade->total),
       grade->failures.empty() ? theme().target : theme().warning, Type::bold);
}

void show_failures(Session& session, std::size_t chain) {
  constexpr std::size_t most_shown = 3;
  const lesson::Grade grade = session.open.grade.value_or(lesson::Grade());
  for (const lesson::Grade::Failure& failure :
       std::span(grade.failures).first(std::min(most_shown, grade.failures.size()))) {
    if (button(fmt::format("Show case {}: {}", failure.number, failure.name),
               "Gives the chain this pose and target. Undo takes it back."))
      edit::show_case(session, chain, failure.number);
    hint(failure.message);
  }
}

void script_source(Session& session, std::size_t chain) {
  const std::vector<std::string> names(script::starters.begin(), script::starters.end());
  auto& script = session.scene().world.chains[chain].tuning.script;
  label("File",
        "A .lua file, which is read again whenever you save it. You can also drop one on the window.");
  std::string file = edit::is_own_file(*script) ? script->file : "";
  if (text_input("File", file, false, "none: type the code here")) {
    if (file.empty()) script = {.code = script->text, .as = script->as};
    if (!file.empty()) attempt(session, [&] { edit::use_script_file(session, chain, file); });
  }
  label("Start again",
        "Replaces the code by a starter, with the part to write left out. Undo brings yours back.");
  if (const auto picked = dropdown("Start again", names, "from a starter…")) {
    edit::use_script_file(session, chain, "starter:" + names[*picked]);
    script->as = static_cast<scene::Homework>(*picked);
  }
  edit_field(session, fmt::format("chains.{}.script.as", chain));
}

}  // namespace

bool shows_script(const Session& session) {
  const auto& chains = session.scene().world.chains;
  return (session.open.tab == Tab::controls || session.presenting) &&
         std::ranges::any_of(chains, [](const scene::Chain& chain) { return is_scripted(chain.tuning); });
}

void edit_script(Session& session, std::size_t chain) {
  scene::Script& script = *session.scene().world.chains[chain].tuning.script;
  const play::ChainFrame* state = state_of(session, chain);
  const script::Run* run = state && state->result.script ? &*state->result.script : nullptr;
  const Scope scope("script");
  const bool in_file = edit::is_own_file(script);
  const int line = edit::marked_line(session, chain);
  const bool graded = edit::graded_chain(session) == chain;
  if (graded) show_score(session);
  std::string code = script.code.empty() ? script.text : script.code;
  if (code_box(code, in_file, line, run && line == run->error_line ? theme().miss : theme().accent))
    script = {.code = code, .as = script.as, .text = code};
  if (in_file) hint("This is a file. Edit it in your own editor, and it is read again when you save.");
  if (run) paragraph(state->result.breakdown, theme().miss);
  if (run && !run->printed.empty())
    box({{run->printed.substr(0, run->printed.rfind('\n', 500)), theme().muted, Type::code}});
  if (graded) show_failures(session, chain);
  if (disclosure("File and starters", "Where the code comes from, and what it is compared with."))
    script_source(session, chain);
}

}  // namespace ui
