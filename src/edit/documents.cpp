#include "edit/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "edit/changes.hpp"
#include "edit/characters.hpp"
#include "edit/lessons.hpp"
#include "edit/scripts.hpp"
#include "lesson/texts.hpp"
#include "rig/rig.hpp"
#include "scene/robots.hpp"

namespace edit {
namespace {

void ask_to_save(Session& session, const std::function<void(Session&)>& proceed) {
  const auto save_first = [proceed](Session& s) {
    s.after_save = proceed;
    save(s);
  };
  ask(session, {"Save your changes?",
                "This scene has changes that are in no file.",
                {{"Save", save_first}, {"Discard", proceed}, {"Cancel"}}});
}

void unless_unsaved(Session& session, const std::function<void(Session&)>& proceed) {
  has_work_to_lose(session) ? ask_to_save(session, proceed) : proceed(session);
}

void ask_to_replace(Session& session, const scene::Scene& scene, const std::string& source) {
  unless_unsaved(session, [scene, source](Session& s) { replace_document(s, scene, source); });
}

bool is_changed_lesson(const Session& session, const Document& document) {
  return document.unsaved() && document.scene.lesson && session.storage.is_built_in(document.source());
}

/// Drops what was computed, which may be large or still running.
OpenDocument at_rest(OpenDocument open) {
  return {.document = std::move(open.document), .file = open.file, .tab = open.tab};
}

void switch_to(Session& session, OpenDocument next) {
  forget_previous(session);
  session.previous = at_rest(std::exchange(session.open, std::move(next)));
  session.notice = {};
  if (!session.presenting && is_changed_lesson(session, session.previous->document))
    notify(session, "The last lesson keeps your changes until you quit. Undo goes back to it.");
  greet(session);
}

/// False if no such lesson has been set aside.
bool resume(Session& session, const std::string& source) {
  const auto find = [source](Session& s) {
    return std::ranges::find(s.set_aside, source,
                             [](const OpenDocument& left) { return left.document.source(); });
  };
  if (find(session) == session.set_aside.end()) return false;
  unless_unsaved(session, [find](Session& s) {
    OpenDocument lesson = std::move(*find(s));
    s.set_aside.erase(find(s));
    lesson.document.take_up_records();
    lesson.attempt.steps_before = lesson.document.steps();
    switch_to(s, std::move(lesson));
    notify(s, "The lesson is as you left it.");
  });
  return true;
}

void quit_unless_unsaved(Session& session) {
  forget_previous(session);
  const auto end = [](Session& s) { s.quit = true; };
  if (session.set_aside.empty())
    return session.open.document.unsaved() ? ask_to_save(session, end) : end(session);
  std::string titles;
  for (const OpenDocument* open : unsaved_documents(session)) {
    if (is_changed_lesson(session, open->document))
      titles += fmt::format("{}“{}”", titles.empty() ? "" : ", ", open->document.scene.title);
  }
  ask(session,
      {"Keep your changes?",
       fmt::format("Your changes to {} are in no file. Ticks and code are always kept.", titles),
       {{"Show me", resume_lesson}, {"Discard", [end](Session& s) { unless_unsaved(s, end); }}, {"Cancel"}}});
}

void reload(Session& session) {
  const Stamp stamp = session.storage.stamp(session.open.document.source());
  if (!attempt(session,
               [&] { session.open.document.reload(session.storage.open(session.open.document.source())); }))
    return;
  session.open.file = {stamp, stamp};
  if (session.scene().lesson) begin_page(session);
  session.open.drag.reset();
  session.open.hotspots.clear();
  notify(session, "Reloaded " + session.open.document.source());
}

}  // namespace

bool has_work_to_lose(const Session& session) {
  return session.open.document.unsaved() && !is_changed_lesson(session, session.open.document);
}

std::vector<const OpenDocument*> unsaved_documents(const Session& session) {
  std::vector<const OpenDocument*> documents;
  documents.reserve(session.set_aside.size() + 2);
  for (const OpenDocument& left : session.set_aside) documents.push_back(&left);
  if (session.previous && is_changed_lesson(session, session.previous->document))
    documents.push_back(&*session.previous);
  if (session.open.document.unsaved()) documents.push_back(&session.open);
  return documents;
}

void greet(Session& session) {
  const scene::Scene& scene = session.scene();
  if (scene.figure.theme != scene::ThemeName::automatic)
    set_theme(session, session.preferences.light || scene.figure.theme == scene::ThemeName::light);
  std::string warnings;
  for (const std::string& warning : lesson::warnings_of(scene)) warnings += warning + '\n';
  if (!warnings.empty()) notify(session, warnings);
}

void replace_document(Session& session, const scene::Scene& written, const std::string& source) {
  switch_to(session, open_document(session, written, source));
}

void forget_previous(Session& session) {
  if (session.previous && is_changed_lesson(session, session.previous->document))
    session.set_aside.push_back(std::move(*session.previous));
  session.previous.reset();
}

void resume_lesson(Session& session) {
  resume(session, std::string(session.set_aside.back().document.source()));
}

void back_to_previous(Session& session) {
  session.open = std::move(*session.previous);
  session.previous.reset();
  session.notice = {};
}

void open_source(Session& session, const std::string& source) {
  const auto chain = current_chain(session);
  if (base::lower(source).ends_with(".lua") && chain &&
      is_scripted(session.scene().world.chains[*chain].tuning)) {
    attempt(session, [&] { use_script_file(session, *chain, source); });
    return;
  }
  forget_previous(session);
  if (source == session.open.document.source() && is_changed_lesson(session, session.open.document)) {
    // To open the lesson that is open is to begin it again.
    return ask_to_save(session, [source](Session& s) {
      replace_document(s, s.storage.open(source), source);
      s.previous.reset();
      s.notice = {};
    });
  }
  attempt(session, [&] {
    if (resume(session, source)) return;
    const scene::Scene opened = session.storage.open(source);
    const auto& own = session.scene().world.rig;
    const auto& other = opened.world.rig;
    if (!own || !other || !session.storage.is_rig_file(source) || rig::is_robot(*own->data) ||
        other->data->clips.empty() || other->file == own->file)
      return ask_to_replace(session, opened, source);
    const auto use = [file = other->file](Session& s) { attempt(s, [&] { use_clip_file(s, file); }); };
    ask(session, {"Play its clips on this rig?",
                  source + " has clips. Joints are matched by name.",
                  {{"Play its clips", use},
                   {"Open it instead", [opened, source](Session& s) { ask_to_replace(s, opened, source); }},
                   {"Cancel"}}});
  });
}

void new_scene(Session& session) {
  scene::Scene scene{.show = {.from_one = true}};
  add_chain(scene.world);
  ask_to_replace(session, scene, "");
}

void new_robot(Session& session) {
  scene::Scene scene{.up = scene::Up::z, .show = {.plots = false, .frames = true, .from_one = true}};
  scene.world.chains = {{.name = "robot",
                         .dh = scene::DhTable{.rows = {{.alpha = 90, .d = 0.4}, {.a = 0.5}, {.a = 0.4}}},
                         .target = {.held = Vec3{0.5, 0.3, 0.5}},
                         .tuning = {.solver = ik::Solver::robust, .iterations = 100},
                         .values = {30, 45, -90}}};
  derive_robots(scene.world);
  ask_to_replace(session, scene, "");
}

void quit(Session& session) {
  if (session.progress) {
    const auto abandon = [](Session& s) {
      if (s.progress) s.progress->cancel_asked = true;
      quit_unless_unsaved(s);
    };
    return ask(session,
               {"A recording is under way", "Quitting now abandons it.", {{"Quit", abandon}, {"Cancel"}}});
  }
  quit_unless_unsaved(session);
}

void save(Session& session) {
  const std::string file = session.open.document.source();
  if (!session.storage.is_scene_file(file)) {
    session.dialog = Dialog::save;
    return;
  }
  const Stamp stamp = session.storage.stamp(file);
  if (stamp == 0 || stamp == session.open.file.known) return save_as(session, file);
  ask(session, {"The file has changed",
                file + " was saved by another program after you opened it.",
                {{"Save as…", [](Session& s) { s.dialog = Dialog::save; }},
                 {"Overwrite", [file](Session& s) { save_as(s, file); }},
                 {"Cancel"}}});
}

void save_as(Session& session, const std::string& file) {
  const auto then = std::exchange(session.after_save, nullptr);
  if (!attempt(session, [&] {
        session.open.document.settle();
        notify(session, session.storage.save(session.open.document.written(), file));
      }))
    return;
  session.open.document.mark_saved(file);
  const Stamp stamp = session.storage.stamp(file);
  session.open.file = {stamp, stamp};
  if (then) then(session);
}

bool watch_file(Session& session) {
  if (session.dialog != Dialog::none || session.open.drag) return false;
  if (watch_scripts(session)) return true;
  const Stamp stamp = session.storage.stamp(session.open.document.source());
  if (stamp == 0 || std::exchange(session.open.file.noticed, stamp) == stamp) return false;
  if (!session.open.document.unsaved()) {
    reload(session);
    return true;
  }
  ask(session,
      {"The file has changed",
       session.open.document.source() + " was saved by another program, and you have changes here too. "
                                        "After a reload, Undo brings yours back.",
       {{"Reload", reload}, {"Keep mine", [stamp](Session& s) { s.open.file.known = stamp; }}}});
  return true;
}

}  // namespace edit
