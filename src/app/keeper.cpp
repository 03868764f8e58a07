#include "app/keeper.hpp"

#include <charconv>

#include "base/platform.hpp"
#include "scene/files.hpp"
#include "scene/json.hpp"
#include "ui/documents.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;

base::Path settings_path() { return base::config_folder() / "settings.json"; }
base::Path backup_folder() { return base::config_folder() / "unsaved"; }

/// Holds the name of the file that a backup's scene came from.
base::Path origin_of(base::Path backup) { return backup.replace_extension(".origin"); }

scene::Field field_of(ui::Preferences& p) {
  const auto fields = [&p] {
    return scene::Fields{{{"light"}, &p.light},
                         {{.key = "zoom", .range = {0.75, 3}}, &p.zoom},
                         {{.key = "width", .range = {1, scene::max_image_side}}, &p.width},
                         {{.key = "height", .range = {1, scene::max_image_side}}, &p.height},
                         {{"capture_folder"}, &p.capture_folder},
                         {{"still_format"}, &p.still_format},
                         {{"motion_format"}, &p.motion_format},
                         {{"draw_pointer"}, &p.draw_pointer}};
  };
  return {{}, scene::Object{fields, [&p] { p = {}; }}};
}

void remove_backup(const base::Path& backup) {
  std::error_code ignored;
  fs::remove(backup, ignored);
  fs::remove(origin_of(backup), ignored);
}

/// The newest backup whose program no longer runs. A name begins with that program's process id.
std::optional<base::Path> orphan() {
  std::optional<base::Path> newest;
  std::error_code error;
  for (fs::directory_iterator item(backup_folder(), error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    const std::string name = base::to_text(item->path().filename());
    int id = 0;
    std::from_chars(name.data(), name.data() + name.size(), id);
    if (!name.ends_with(".json") || id <= 0 || (id != base::process_id() && base::process_is_running(id)))
      continue;
    if (!newest || item->last_write_time(error) > fs::last_write_time(*newest, error)) newest = item->path();
  }
  return newest;
}

void restore(ui::Session& session, const base::Path& backup, const base::Path& own_backup) {
  ui::attempt(session, [&] {
    session.document =
        scene::Document(scene::open_scene(base::to_text(backup)), base::read_file(origin_of(backup), 1));
    session.document.mark_unsaved();
    ui::adopt(session);
    fs::rename(origin_of(backup), origin_of(own_backup));
    fs::rename(backup, own_backup);
  });
}

}  // namespace

ui::Preferences load_preferences(std::string& problem) {
  ui::Preferences preferences;
  try {
    if (fs::exists(settings_path()))
      scene::read_json(field_of(preferences), base::read_file(settings_path(), 1));
    return preferences;
  } catch (const std::runtime_error& error) {
    problem =
        fmt::format("{}: {}. The default settings are in use.", base::to_text(settings_path()), error.what());
    return {};
  }
}

void save_preferences(ui::Preferences preferences) {
  fs::create_directories(base::config_folder());
  base::write_file(settings_path(), scene::write_json(field_of(preferences)) + '\n');
}

Keeper::Keeper(ui::Session& session)
    : backup_(backup_folder() / fmt::format("{}-{}.json", base::process_id(),
                                            std::chrono::system_clock::now().time_since_epoch().count())) {
  const auto left = orphan();
  if (!left) return;
  ui::ask(session, {"Restore unsaved work?",
                    "iklab closed last time with changes that are in no file.",
                    {{"Restore", [left, own = backup_](ui::Session& s) { restore(s, *left, own); }},
                     {"Discard", [left](ui::Session&) { remove_backup(*left); }},
                     {"Not now"}}});
}

void Keeper::back_up(const ui::Session& session) {
  const scene::Document& document = session.document;
  if (!ui::has_work_to_lose(session)) return forget();
  scene::Scene scene = document.scene;
  if (!scene.view.paused) scene.view.time = 0;  // Playing is no reason to write again.
  if (scene == backed_up_) return;
  backed_up_ = scene;
  fs::create_directories(backup_folder());
  const std::string& source = document.source();
  base::write_file(origin_of(backup_), scene::is_scene_file(source)
                                           ? base::to_text(fs::absolute(base::to_path(source)))
                                           : source);
  base::write_file(backup_, scene::scene_text(scene, backup_));
}

void Keeper::forget() {
  remove_backup(backup_);
  backed_up_.reset();
}

bool Keeper::tend(ui::Session& session) {
  if (!ui::attempt(session, [&] { back_up(session); })) return true;
  const std::string& source = session.document.source();
  if (!scene::is_scene_file(source) || session.dialog != ui::Dialog::none || session.drag) return false;
  std::error_code gone;
  const auto written = fs::last_write_time(base::to_path(source), gone);
  if (gone) return false;
  const std::pair watched(source, session.document.saves());
  const bool same_file = std::exchange(watched_, watched) == watched;
  if (std::exchange(written_, written) == written || !same_file) return false;
  ui::reload(session);
  return true;
}

}  // namespace app
