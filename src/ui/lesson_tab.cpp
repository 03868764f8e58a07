#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "base/markup.hpp"
#include "edit/controls.hpp"
#include "edit/lessons.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void page_controls(Session& session, const std::vector<std::string>& paths) {
  std::optional<std::size_t> last_chain;
  for (const std::string& path : paths) {
    if (!edit::has_field(session.scene(), path)) continue;  // The student may have edited it away.
    const auto inside = edit::into_chain(session.scene().world, path);
    const Scope scope(inside ? session.scene().world.chains[inside->first].name : "scene");
    if (inside && last_chain != inside->first) chain_status(session, *(last_chain = inside->first));
    if (inside) {
      // A lesson that offers the joints means their spacing, not their coordinates.
      edit_chain(session, inside->first, inside->second == "joints" ? "lengths" : inside->second);
    } else if (path == "ground") {
      edit_ground(session);
    } else if (path == "map") {
      edit_map(session, false);
    } else {
      edit_field(session, path);
    }
  }
}

std::string live(const Session& session, const std::string& words) {
  return session.open.shot ? play::live_text(words, session.scene(), session.open.shot->frame)
                           : base::marked(words, session.scene().maths);
}

void answer_row(Session& session, const scene::Exercise& exercise) {
  edit::Attempt& tried = session.open.attempt;
  for (int i = 0; i < std::ssize(exercise.choices); ++i) {
    const bool chosen = tried.choice == i + 1;
    const bool clicked = button(std::string(1, static_cast<char>('A' + i)), "Chooses this answer.",
                                {.width = 30, .chosen = chosen});
    same_line();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
    prose(live(session, exercise.choices[i]), chosen && tried.solved ? theme().target : theme().text);
    if (!clicked && !ImGui::IsItemClicked()) continue;
    tried.choice = i + 1;
    hand_in(session);
  }
  if (lesson::kind_of(exercise) != lesson::Asks::number) return;
  label("Your answer", "Type a number, and press Enter.");
  if (text_input("Your answer", tried.typed, false, "a number, then Enter")) hand_in(session);
}

void exercise_box(Session& session, const scene::Exercise& exercise) {
  edit::Attempt& tried = session.open.attempt;
  const Scope scope("exercise");
  const bool done = is_done(session, session.scene().title, exercise.ask);
  box({{tried.solved ? "✓ Done"
        : done       ? "Exercise · ✓ done before"
                     : "Exercise",
        done ? theme().target : theme().accent, Type::bold},
       {live(session, exercise.ask), theme().text}});
  answer_row(session, exercise);
}

/// It stands under the controls, so that they hold still when it appears.
void exercise_outcome(Session& session, const scene::Exercise& exercise) {
  edit::Attempt& tried = session.open.attempt;
  const Scope scope("exercise");
  if (tried.solved) return prose(live(session, exercise.explanation), theme().target);
  if (!tried.verdict.empty()) paragraph(tried.verdict, theme().warning);
  if (tried.hint_shown) return prose(live(session, exercise.hint), theme().accent);
  if (!exercise.hint.empty()) tried.hint_shown = button("Hint", "A nudge in the right direction.");
}

}  // namespace

void lesson_tab(Session& session) {
  const Scope scope("lesson");
  if (session.open.document.authoring() && !session.presenting) edit_page(session);
  const scene::Page page = *lesson::open_page(session.scene());
  paragraph(session.scene().title, theme().accent, Type::small);
  prose(live(session, page.title), theme().text, Type::heading);
  gap(1);
  prose(live(session, page.text), theme().text, Type::prose);

  // Live numbers rewrap the text. What follows keeps the lowest place that it has had, so that it holds
  // still.
  ImGuiStorage* storage = ImGui::GetStateStorage();
  const ImGuiID key =
      ImGui::GetID(fmt::format("{} {} {}", room(), session.open.document.authoring(), page.text).c_str());
  storage->SetFloat(
      key, std::max(session.open.document.authoring() ? 0 : storage->GetFloat(key), ImGui::GetCursorPosY()));
  ImGui::SetCursorPosY(storage->GetFloat(key));
  gap(2);
  if (!page.task.empty())
    box({{"Try it", theme().target, Type::bold}, {live(session, page.task), theme().text}});
  if (page.exercise) exercise_box(session, *page.exercise);
  gap(2);
  page_controls(session, page.controls);
  if (page.exercise) exercise_outcome(session, *page.exercise);
  if (session.open.document.page_edited() &&
      button("Start again", "Puts the page back as it was. Your code stays, and Undo brings back the rest."))
    after_panel(session, edit::restart_page);
  if (!page.speaker_notes.empty() && !session.presenting &&
      disclosure("Speaker notes", "Presenter mode hides them."))
    prose(live(session, page.speaker_notes), theme().muted);
}

void lesson_navigation(Session& session) {
  const scene::Lesson& lesson = *session.scene().lesson;
  const auto pages = static_cast<int>(lesson.pages.size());
  const bool moves_left =
      session.scene().view.step && session.open.page_moves < lesson.pages[lesson.page - 1].moves;
  const bool last = lesson.page == pages && !moves_left;
  const double width = share_of_line(3);
  const bool back = button("Back", "The previous page. (PageUp)",
                           {.width = width, .enabled = lesson.page > 1 || session.open.page_moves > 0});
  same_line();
  button(fmt::format("{} of {}", lesson.page, pages), "", {.width = width, .enabled = false, .flat = true});
  same_line();
  const bool next = button(
      moves_left                     ? "Next move"
      : last && !lesson.next.empty() ? "Next lesson"
                                     : "Next",
      "Go on. (PageDown)",
      {.width = width, .chosen = !last || !lesson.next.empty(), .enabled = !last || !lesson.next.empty()});
  if (back || next) go_on(session, next ? 1 : -1);
}

}  // namespace ui
