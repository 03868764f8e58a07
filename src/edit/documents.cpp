#include "edit/documents.hpp"

#include <utility>
#include "base/text.hpp"

#include "edit/changes.hpp"
#include "edit/lessons.hpp"
#include "edit/scripts.hpp"
#include "lesson/texts.hpp"

namespace edit {
namespace {

void unless_unsaved(Session& session, const std::function<void(Session&)>& proceed) {
  if (!has_work_to_lose(session)) return proceed(session);
  const auto save_first = [proceed](Session& s) {
    s.after_save = proceed;
    save(s);
  };
  ask(session, {"Save your changes?",
                "This scene has changes that are in no file.",
                {{"Save", save_first}, {"Discard", proceed}, {"Cancel"}}});
}

void ask_to_replace(Session& session, const scene::Scene& scene, const std::string& source) {
  unless_unsaved(session, [scene, source](Session& s) { replace_document(s, scene, source); });
}

bool is_built_in_lesson(const Session& session, const Document& document) {
  return document.scene.lesson && session.storage.is_built_in(document.source()) && !document.pages_edited();
}

void reload(Session& session) {
  const Stamp stamp = session.storage.stamp(session.open.document.source());
  if (!attempt(session,
               [&] { session.open.document.reload(session.storage.open(session.open.document.source())); }))
    return;
  session.open.file = {stamp, stamp};
  picture::ensure_camera(session.scene());
  session.open.drag.reset();
  session.open.hotspots.clear();
  notify(session, "Reloaded " + session.open.document.source());
}

}  // namespace

bool has_work_to_lose(const Session& session) {
  return session.open.document.unsaved() && !is_built_in_lesson(session, session.open.document);
}

bool left_edits(const Session& session) {
  return session.previous && session.previous->document.unsaved() &&
         is_built_in_lesson(session, session.previous->document);
}

void greet(Session& session) {
  const scene::Scene& scene = session.scene();
  if (scene.figure.theme != scene::ThemeName::automatic)
    set_theme(session, session.preferences.light || scene.figure.theme == scene::ThemeName::light);
  attempt(session, [&] { restore_script(session); });
  std::string warnings;
  for (const std::string& warning : lesson::warnings_of(scene)) warnings += warning + '\n';
  if (!warnings.empty()) notify(session, warnings);
}

void replace_document(Session& session, const scene::Scene& scene, const std::string& source) {
  OpenDocument left = std::exchange(session.open, open_document(session.storage, scene, source));
  session.previous = OpenDocument{.document = std::move(left.document), .file = left.file, .tab = left.tab};
  session.notice = {};
  if (left_edits(session)) notify(session, "Undo brings back the last lesson, with your changes.");
  greet(session);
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
  attempt(session, [&] { ask_to_replace(session, session.storage.open(source), source); });
}

void new_scene(Session& session) {
  scene::Scene scene;
  add_chain(scene.world);
  ask_to_replace(session, scene, "");
}

void quit(Session& session) {
  if (session.progress) {
    const auto abandon = [](Session& s) {
      if (s.progress) s.progress->cancel_asked = true;
      unless_unsaved(s, [](Session& done) { done.quit = true; });
    };
    return ask(session,
               {"A recording is under way", "Quitting now abandons it.", {{"Quit", abandon}, {"Cancel"}}});
  }
  unless_unsaved(session, [](Session& s) { s.quit = true; });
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
  if (!attempt(session, [&] { notify(session, "Saved " + session.storage.save(session.scene(), file)); }))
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
