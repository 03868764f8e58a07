#include "ui/documents.hpp"

#include "rig/rig.hpp"
#include "scene/edit.hpp"
#include "scene/files.hpp"

namespace ui {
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

void replace_document(Session& session, const scene::Scene& scene, const std::string& source) {
  unless_unsaved(session, [scene, source](Session& s) {
    s.document = scene::Document(scene, source);
    s.notice = {};
    adopt(s);
  });
}

}  // namespace

bool has_work_to_lose(const Session& session) {
  const scene::Document& document = session.document;
  return document.unsaved() && !(document.scene.lesson && scene::is_built_in(document.source()));
}

void adopt(Session& session) {
  scene::Scene& scene = session.scene();
  picture::ensure_camera(scene);
  set_theme(session, session.preferences.light || scene.figure.theme == scene::ThemeName::light);
  session.editing = {};
  session.drag.reset();
  session.path.reset();
  session.step_clock.reset();
  session.advice = nullptr;
  session.advice_asked = false;
  session.page_moves = 0;
  session.tab = scene.world.rig && scene.world.chains.empty() ? Tab::rig : Tab::controls;
  if (!scene.world.rig) return;
  std::string warnings;
  for (const std::string& warning : scene.world.rig->data->warnings) warnings += warning + '\n';
  if (!warnings.empty()) notify(session, warnings);
}

void open(Session& session, const std::string& source) {
  attempt(session, [&] { replace_document(session, scene::open_scene(source), source); });
}

void new_scene(Session& session) {
  scene::Scene scene;
  scene::add_chain(scene.world);
  replace_document(session, scene, "");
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
  if (scene::is_scene_file(session.document.source()))
    return save_as(session, base::to_path(session.document.source()));
  session.dialog = Dialog::save;
}

void save_as(Session& session, const base::Path& path) {
  const auto then = std::exchange(session.after_save, nullptr);
  if (!attempt(session, [&] { session.document.save(path); })) return;
  notify(session, "Saved " + base::to_text(std::filesystem::absolute(path)));
  if (then) then(session);
}

void reload(Session& session) {
  const auto take = [](Session& s) {
    if (!attempt(s, [&] { s.document.reload(); })) return;
    picture::ensure_camera(s.scene());
    s.drag.reset();
    notify(s, "Reloaded " + s.document.source());
  };
  if (!session.document.unsaved()) return take(session);
  ask(session, {"The file has changed",
                session.document.source() + " was saved by another program, and you have changes here too. "
                                            "After a reload, Undo brings yours back.",
                {{"Reload", take}, {"Keep mine"}}});
}

}  // namespace ui
