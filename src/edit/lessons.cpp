#include "edit/lessons.hpp"

#include <fmt/format.h>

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

void tick_off(Session& session) {
  session.open.attempt.solved = true;
  session.open.attempt.verdict.clear();
  if (!session.open.document.authoring())
    record_for(*session.records, lesson::id_of(session.scene()), lesson::id_of(*open_exercise(session)))
        .done = true;
}

void watch_script(Session& session, const scene::Exercise& exercise) {
  const std::size_t chain = *scene::find_named(session.scene().world.chains, exercise.grade);
  const scene::Script& script = *session.scene().world.chains[chain].tuning.script;
  const Scene authored = session.open.document.authored_page();
  const auto asked = scene::find_named(authored.world.chains, exercise.grade);
  const scene::Script own = own_script(session, chain);
  // Code that came with the page or with a link is not the student's. A file beside the lesson is.
  const bool is_students =
      (find_record(*session.records, lesson::id_of(session.scene()), lesson::id_of(exercise)).has_script() ||
       is_own_file(own)) &&
      own.file == script.file && own.code == script.code;
  session.open.attempt.solved = false;
  if (is_students && asked && session.open.grade && session.open.grade->failures.empty() &&
      script.as == authored.world.chains[*asked].tuning.script->as)
    tick_off(session);
}

void watch_state(Session& session, const scene::Exercise& exercise) {
  Attempt& tried = session.open.attempt;
  const Scene authored = session.open.document.authored_page();
  const std::string changed = lesson::first_changed(session.scene(), authored);
  tried.verdict = changed.empty()
                      ? ""
                      : fmt::format("You have changed the {}, which this exercise keeps as it was.",
                                    changed.substr(changed.rfind('.') + 1));
  if (!lesson::is_brought_about(session.scene(), authored, session.open.shot->frame)) {
    tried.seen_unsolved = true;
    return;
  }
  const bool acted = session.open.document.steps() != tried.steps_before || session.scene().view.paused;
  if (is_done(session, lesson::id_of(session.scene()), lesson::id_of(exercise)) ||
      (tried.seen_unsolved && acted))
    return tick_off(session);
  if (tried.seen_unsolved) return;
  tried.verdict = "This page came already solved, so it is not ticked off.";
  if (session.open.document.page_edited()) tried.verdict += " Start again to do it yourself.";
}

}  // namespace

void begin_page(Session& session) {
  session.open.page_moves = 0;
  session.open.step_clock.reset();
  session.open.editing = {};
  session.open.drag.reset();
  session.open.attempt = {.steps_before = session.open.document.steps()};
}

void turn_to(Session& session, int page) {
  session.notice = {};
  session.open.document.turn_to(page);
  begin_page(session);
}

void restart_page(Session& session) {
  session.open.document.restart_page();
  begin_page(session);
}

void take_records(Session& session, std::span<const Record> before, std::span<const Record> changed) {
  const auto scripts = [&] {
    std::vector<std::pair<std::string, std::string>> sources;
    for (const StudentScript& own : student_scripts(session.scene())) {
      const Record record = find_record(*session.records, lesson::id_of(session.scene()), own.ask);
      sources.emplace_back(record.code, record.file);
    }
    return sources;
  };
  const auto shown = scripts();
  merge_records(*session.records, before, changed);
  if (scripts() != shown) session.open.document.take_up_records();
}

scene::Script own_script(const Session& session, std::size_t chain) {
  const scene::Chain& shown = session.scene().world.chains[chain];
  if (!session.open.attempt.linked_code.contains(shown.name)) return *shown.tuning.script;
  Scene page = session.open.document.page_with_records();
  return *page.world.chains[*scene::find_named(page.world.chains, shown.name)].tuning.script;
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
  return find_record(*session.records, lesson, ask).done;
}

void watch_exercise(Session& session) {
  const scene::Exercise* exercise = open_exercise(session);
  // A frame from before the last edit, or from the page before, proves nothing.
  if (!exercise || exercise->withheld || !session.open.shot ||
      session.open.shot->frame.world.source() != session.open.document.world())
    return;
  if (lesson::kind_of(*exercise) == lesson::Asks::script) watch_script(session, *exercise);
  if (lesson::kind_of(*exercise) == lesson::Asks::state && !session.open.attempt.solved)
    watch_state(session, *exercise);
}

void hand_in(Session& session) {
  const scene::Exercise* exercise = open_exercise(session);
  Attempt& tried = session.open.attempt;
  if (!exercise || !session.open.shot) return;
  if (exercise->withheld) {
    tried.verdict = "This page came from an image, which does not hold the answer.";
    return;
  }
  const std::optional<double> number = lesson::typed_number(tried.typed);
  const bool by_choice = lesson::kind_of(*exercise) == lesson::Asks::choice;
  if (by_choice ? tried.choice == exercise->answer
                : number && lesson::is_right_number(*exercise, session.open.shot->frame, *number))
    return tick_off(session);
  tried.solved = false;
  tried.verdict = by_choice || number ? "Not yet. Try again." : "Type a number, such as 1.25.";
}

}  // namespace edit
