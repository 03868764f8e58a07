#include "edit/lessons.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "ui/panels.hpp"
#include "ui/window_form.hpp"

namespace ui {

void lesson_tab(Session& session) {
  const Scope scope("lesson");
  if (session.open.document.authoring() && !session.presenting) edit_page(session);
  paragraph(session.scene().title, theme().accent, Type::small);
  WindowForm form;
  edit::lesson_page(form, session);
  const std::string& notes = lesson::open_page(session.scene())->speaker_notes;
  if (!notes.empty() && !session.presenting && session.open.shot &&
      disclosure("Speaker notes", "Presenter mode hides them."))
    prose(play::live_text(notes, session.scene(), session.open.shot->frame), theme().muted);
}

void lesson_navigation(Session& session) {
  edit::Navigation navigation = edit::navigation_of(session);
  if (navigation.leaves_lesson && !session.scene().lesson->next.empty())
    navigation.next = {.label = "Next lesson", .chosen = true};
  const double width = navigation.back.width = navigation.next.width = share_of_line(3);
  navigation.back.help = "The previous page. (PageUp)";
  navigation.next.help = "Go on. (PageDown)";
  WindowForm form;
  const bool back = form.button(navigation.back);
  same_line();
  // Here it is in view, however long the page is.
  if (session.open.document.page_edited())
    edit::offer_restart(form, session, width);
  else
    button(navigation.place, "", {.width = width, .enabled = false, .flat = true});
  same_line();
  const bool next = form.button(navigation.next);
  if (back || next) go_on(session, next ? 1 : -1);
}

}  // namespace ui
