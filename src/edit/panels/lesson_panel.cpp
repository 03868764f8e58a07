// A lesson's open page, with its exercise.

#include <fmt/format.h>

#include "base/markup.hpp"
#include "edit/lessons.hpp"
#include "edit/panels/panels.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"

namespace edit {
namespace {

std::string live(const Session& session, const std::string& words) {
  return session.open.shot ? play::live_text(words, session.scene(), session.open.shot->frame)
                           : base::marked(words, session.scene().maths);
}

void exercise_box(Form& form, Session& session, const scene::Exercise& exercise) {
  Attempt& tried = session.open.attempt;
  const Form::Scope scope(form, "exercise");
  const bool done = is_done(session, lesson::id_of(session.scene()), lesson::id_of(exercise));
  form.box(tried.solved ? "✓ Done"
           : done       ? "Exercise · ✓ done before"
                        : "Exercise",
           done ? Tone::good : Tone::accent, live(session, exercise.ask));
  for (int i = 0; i < std::ssize(exercise.choices); ++i) {
    if (!form.option(i, live(session, exercise.choices[i]), tried.choice == i + 1, tried.solved)) continue;
    tried.choice = i + 1;
    hand_in(session);
  }
  if (lesson::kind_of(exercise) == lesson::Asks::number && form.answer(tried.typed)) hand_in(session);
}

/// It stands under the controls, so that they hold still when it appears.
void exercise_outcome(Form& form, Session& session, const scene::Exercise& exercise) {
  Attempt& tried = session.open.attempt;
  const Form::Scope scope(form, "exercise");
  if (tried.solved) return form.words(live(session, exercise.explanation), Tone::good, Voice::body);
  if (!tried.verdict.empty()) form.words(tried.verdict, Tone::warning, Voice::body);
  if (tried.hint_shown) form.words(live(session, exercise.hint), Tone::accent, Voice::body);
  // The button stays, so that it keeps the keyboard's focus.
  if (!exercise.hint.empty())
    tried.hint_shown |= form.button(
        {.label = "Hint", .help = "A nudge in the right direction.", .enabled = !tried.hint_shown});
}

}  // namespace

void lesson_page(Form& form, Session& session) {
  const scene::Page page = *lesson::open_page(session.scene());
  form.words(live(session, page.title), Tone::plain, Voice::title);
  form.words(live(session, page.text), Tone::plain, Voice::prose);
  if (!session.open.document.authoring()) form.hold_still(page.text);
  if (!page.task.empty()) form.box("Try it", Tone::good, live(session, page.task));
  if (page.exercise) exercise_box(form, session, *page.exercise);
  offer_controls(form, session, page.controls);
  if (page.exercise) exercise_outcome(form, session, *page.exercise);
}

void offer_restart(Form& form, Session& session, double width) {
  if (form.button(
          {.label = "Start again", .help = "Puts the page back as it was. Your code stays.", .width = width}))
    after_panel(session, restart_page);
}

Navigation navigation_of(const Session& session) {
  const scene::Lesson& lesson = *session.scene().lesson;
  const auto pages = static_cast<int>(lesson.pages.size());
  const bool moves_left =
      session.scene().view.step && session.open.page_moves < lesson.pages[lesson.page - 1].moves;
  const bool last = lesson.page == pages && !moves_left;
  return {{.label = "Back",
           .help = "The previous page.",
           .enabled = lesson.page > 1 || session.open.page_moves > 0},
          fmt::format("{} of {}", lesson.page, pages),
          {.label = moves_left ? "Next move" : "Next",
           .help = "Go on.",
           .id = "Next",
           .enabled = !last,
           .chosen = !last},
          last};
}

}  // namespace edit
