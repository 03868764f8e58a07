#include "edit/lessons.hpp"

#include <algorithm>

#include "edit/commands.hpp"
#include "edit/documents.hpp"
#include "edit/scripts.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"

namespace edit {
namespace {

const scene::Exercise* open_exercise(const Session& session) {
  const scene::Page* page = lesson::open_page(session.scene());
  return page && page->exercise ? &*page->exercise : nullptr;
}

Record& open_record(Session& session) {
  const Record fresh{session.scene().title, open_exercise(session)->ask};
  const auto found = std::ranges::find_if(session.records, [&](const Record& record) {
    return record.lesson == fresh.lesson && record.ask == fresh.ask;
  });
  return found == session.records.end() ? session.records.emplace_back(fresh) : *found;
}

/// Null unless the open exercise asks for a script, and its chain still has one.
scene::Script* asked_script(Session& session) {
  const scene::Exercise* exercise = open_exercise(session);
  auto& chains = session.scene().world.chains;
  const auto chain = exercise ? scene::find_named(chains, exercise->grade) : std::nullopt;
  return chain && is_scripted(chains[*chain].tuning) ? &*chains[*chain].tuning.script : nullptr;
}

void tick_off(Session& session) {
  session.open.attempt.solved = open_record(session).done = true;
  session.open.attempt.verdict.clear();
}

}  // namespace

void turn_to(Session& session, int page) {
  lesson::turn_page(session.scene(), page);
  // Turning puts the scene back as written, so unsaved edits must stay within reach of Undo.
  if (session.open.document.unsaved()) {
    session.open.document.settle();
  } else {
    session.open.document.settle_quietly();
  }
  picture::ensure_camera(session.scene());
  session.open.page_moves = 0;
  session.open.step_clock.reset();
  session.open.editing = {};
  session.open.drag.reset();
  session.open.attempt = {};
  restore_script(session);
}

void restore_script(Session& session) {
  scene::Script* script = asked_script(session);
  // A file of the author's own is where they keep their work.
  if (!script || open_record(session).code.empty() || is_own_file(*script)) return;
  *script = {.code = open_record(session).code, .as = script->as};
  session.open.document.settle_quietly();
}

void go_on(Session& session, int direction) {
  scene::Scene& scene = session.scene();
  const scene::Page* page = lesson::open_page(scene);
  if (!page) {
    step(session, session.stride, direction);
    return;
  }
  const int moves = session.open.page_moves + direction;
  if (scene.view.step && moves >= 0 && moves <= page->moves &&
      step(session, scene::Stride::move, direction)) {
    session.open.page_moves = moves;
    return;
  }
  const int wanted = scene.lesson->page + direction;
  if (wanted >= 1 && static_cast<std::size_t>(wanted) <= scene.lesson->pages.size()) {
    if (!attempt(session, [&] { turn_to(session, wanted); }) || direction > 0 || !scene.view.step) return;
    session.open.page_moves = lesson::open_page(scene)->moves;
    scene.view.step->index += session.open.page_moves;
  } else if (const std::string next = scene.lesson->next; direction > 0 && !next.empty()) {
    open_source(session, session.storage.linked(session.open.document.source(), next));
  }
}

bool is_done(const Session& session, std::string_view lesson, std::string_view ask) {
  return std::ranges::any_of(session.records, [&](const Record& record) {
    return record.done && record.lesson == lesson && record.ask == ask;
  });
}

void watch_exercise(Session& session) {
  const scene::Exercise* exercise = open_exercise(session);
  // A frame from before the last edit, or from the page before, proves nothing.
  if (!exercise || !session.open.shot || session.open.shot->frame.world != session.open.document.world())
    return;
  if (const scene::Script* script = asked_script(session)) {
    if (!script->code.empty()) open_record(session).code = script->code;
    scene::Scene fresh = session.scene();
    lesson::turn_page(fresh, fresh.lesson->page);
    const auto asked =
        fresh.world.chains[*scene::find_named(fresh.world.chains, exercise->grade)].tuning.script->as;
    session.open.attempt.solved =
        session.open.grade && session.open.grade->failures.empty() && script->as == asked;
    if (session.open.attempt.solved) tick_off(session);
  } else if (lesson::kind_of(*exercise) == lesson::Asks::state && !session.open.attempt.solved) {
    const std::string changed = lesson::first_changed(session.scene());
    session.open.attempt.verdict = changed.empty()
                                       ? ""
                                       : "You have changed the " + changed.substr(changed.rfind('.') + 1) +
                                             ", which this exercise keeps as it was.";
    if (lesson::is_brought_about(session.scene(), session.open.shot->frame)) tick_off(session);
  }
}

void hand_in(Session& session) {
  const scene::Exercise* exercise = open_exercise(session);
  Attempt& tried = session.open.attempt;
  if (!exercise || !session.open.shot) return;
  const std::optional<double> number = lesson::typed_number(tried.typed);
  const bool by_choice = lesson::kind_of(*exercise) == lesson::Asks::choice;
  if (by_choice ? tried.choice == exercise->answer
                : number && lesson::is_right_number(*exercise, session.open.shot->frame, *number))
    return tick_off(session);
  tried.solved = false;
  tried.verdict = by_choice || number ? "Not yet. Try again." : "Type a number, such as 1.25.";
}

}  // namespace edit
