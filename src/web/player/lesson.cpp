// A lesson's open page, with its exercise.

#include <fmt/format.h>

#include "base/markup.hpp"
#include "edit/lessons.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "scene/xml.hpp"
#include "web/html.hpp"
#include "web/player/panels.hpp"

namespace web {
namespace {

std::string live(const edit::Session& session, const std::string& words) {
  return to_html(session.open.shot ? play::live_text(words, session.scene(), session.open.shot->frame)
                                   : base::marked(words, session.scene().maths));
}

void ask(Form& form, edit::Session& session, const scene::Exercise& exercise) {
  edit::Attempt& tried = session.open.attempt;
  const bool done = is_done(session, session.scene().title, exercise.ask);
  form.html +=
      fmt::format(R"(<div class="box exercise"><h3 class="{}">{}</h3><p>{}</p>)", done ? "good" : "accent",
                  tried.solved ? "✓ Done"
                  : done       ? "Exercise · ✓ done before"
                               : "Exercise",
                  live(session, exercise.ask));
  for (int choice = 1; choice <= std::ssize(exercise.choices); ++choice) {
    const std::string_view kind = tried.choice != choice ? "option"
                                  : tried.solved         ? "option good"
                                                         : "option warning";
    if (!form.button(fmt::format("Choice {}", choice),
                     {"", kind, true, live(session, exercise.choices[choice - 1])}))
      continue;
    tried.choice = choice;
    hand_in(session);
  }
  if (lesson::kind_of(exercise) == lesson::Asks::number && form.answer(tried.typed)) hand_in(session);
  form.html += "</div>";
}

void outcome(Form& form, edit::Session& session, const scene::Exercise& exercise) {
  edit::Attempt& tried = session.open.attempt;
  form.html += fmt::format(
      R"(<div role="status">{}{}</div>)",
      tried.solved ? element("p", "good", "✓ " + live(session, exercise.explanation))
                   : element("p", "warning", scene::escape_xml(tried.verdict)),
      tried.hint_shown && !tried.solved ? element("p", "accent", live(session, exercise.hint)) : "");
  // The button stays, so that it keeps the keyboard's focus.
  if (!tried.solved && !exercise.hint.empty())
    tried.hint_shown |= form.button("Hint", {"Hint", "", !tried.hint_shown});
  if (!tried.verdict.empty() && lesson::kind_of(exercise) == lesson::Asks::state &&
      form.button("Restart", {"Start again"}))
    restart_page(session);
}

}  // namespace

void lesson_page(Form& form, edit::Session& session, const picture::Theme& theme, std::string_view next) {
  const scene::Page page = *lesson::open_page(session.scene());
  const int number = session.scene().lesson->page;
  const auto pages = static_cast<int>(session.scene().lesson->pages.size());
  const bool moves_left = session.scene().view.step && session.open.page_moves < page.moves;
  form.html += "<nav>";
  int direction = form.button("Back", {"Back", "", number > 1 || session.open.page_moves > 0}) ? -1 : 0;
  form.html += fmt::format("<span>{} of {}</span>", number, pages);
  if (number == pages && !moves_left && !next.empty()) {
    form.html += fmt::format(R"(<a class="chosen" href="{}">Next lesson</a>)", scene::escape_xml(next));
  } else if (form.button("Next",
                         {moves_left ? "Next move" : "Next", "chosen", number < pages || moves_left})) {
    direction = 1;
  }
  // The key makes each page's controls new ones, with nothing typed in them.
  form.html += fmt::format(R"(</nav><div data-id="Page {}"><h2>{}</h2><p class="prose">{}</p>)", number,
                           live(session, page.title), live(session, page.text));
  if (!page.task.empty())
    form.html += fmt::format(R"(<div class="box"><h3 class="good">Try it</h3><p>{}</p></div>)",
                             live(session, page.task));
  if (page.exercise) ask(form, session, *page.exercise);
  offer_controls(form, session, page.controls, theme);
  if (page.exercise) outcome(form, session, *page.exercise);
  form.html += "</div>";
  if (direction != 0) go_on(session, direction);
}

}  // namespace web
