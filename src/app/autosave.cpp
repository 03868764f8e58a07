#include "app/autosave.hpp"

#include <charconv>

#include "edit/documents.hpp"
#include "os/platform.hpp"
#include "store/files.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;

os::Path backup_folder() { return os::config_folder() / "unsaved"; }

/// Holds the name of the file that a backup's scene came from.
os::Path origin_of(os::Path backup) { return backup.replace_extension(".origin"); }

/// Holds the version of that file that the work began from.
os::Path stamp_of(os::Path backup) { return backup.replace_extension(".stamp"); }

/// The scene may have come from a file that only its owner can read.
void write_privately(const os::Path& path, std::string_view bytes) {
  os::PendingFile file(path);
  std::error_code ignored;  // Some file systems keep no permissions.
  fs::permissions(file.path(), fs::perms::owner_read | fs::perms::owner_write, ignored);
  file.append(bytes);
  file.commit();
}

/// 0 if the backup has none, and saving then asks.
edit::Stamp read_stamp(const os::Path& backup) {
  const std::string text = fs::exists(stamp_of(backup)) ? os::read_file(stamp_of(backup), 1) : "";
  edit::Stamp stamp = 0;
  std::from_chars(text.data(), text.data() + text.size(), stamp);
  return stamp;
}

void remove_backup(const os::Path& backup) {
  std::error_code ignored;
  fs::remove(backup, ignored);
  fs::remove(origin_of(backup), ignored);
  fs::remove(stamp_of(backup), ignored);
}

/// The newest backup whose program no longer runs. A name begins with that program's process id.
std::optional<os::Path> orphan() {
  std::optional<os::Path> newest;
  std::error_code error;
  for (fs::directory_iterator item(backup_folder(), error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    const std::string name = os::to_text(item->path().filename());
    int id = 0;
    std::from_chars(name.data(), name.data() + name.size(), id);
    if (!name.ends_with(".json") || id <= 0 || (id != os::process_id() && os::process_is_running(id)))
      continue;
    if (!newest || item->last_write_time(error) > fs::last_write_time(*newest, error)) newest = item->path();
  }
  return newest;
}

void restore(edit::Session& session, const os::Path& backup, const os::Path& own_backup) {
  edit::attempt(session, [&] {
    edit::replace_document(session, store::open_scene(os::to_text(backup)),
                           os::read_file(origin_of(backup), 1));
    session.open.document.mark_unsaved();
    session.open.file.known = read_stamp(backup);
    session.previous.reset();  // Recovered work stays open even if it cannot be played.
    fs::rename(origin_of(backup), origin_of(own_backup));
    fs::rename(backup, own_backup);
    remove_backup(backup);
  });
}

}  // namespace

Autosave::Autosave(edit::Session& session)
    : backup_(backup_folder() / fmt::format("{}-{}.json", os::process_id(),
                                            std::chrono::system_clock::now().time_since_epoch().count())) {
  const auto left = orphan();
  if (!left) return;
  edit::ask(session, {"Restore unsaved work?",
                      "iklab closed last time with changes that are in no file.",
                      {{"Restore", [left, own = backup_](edit::Session& s) { restore(s, *left, own); }},
                       {"Discard", [left](edit::Session&) { remove_backup(*left); }},
                       {"Not now"}}});
}

void Autosave::back_up(const edit::Session& session) {
  const edit::Document& document = session.open.document;
  if (!edit::has_work_to_lose(session)) return forget();
  scene::Scene scene = document.scene;
  if (!scene.view.paused) scene.view.time = 0;  // Playing is no reason to write again.
  if (scene == backed_up_) return;
  fs::create_directories(backup_folder());
  const std::string& source = document.source();
  write_privately(stamp_of(backup_), std::to_string(session.open.file.known));
  write_privately(origin_of(backup_),
                  store::is_scene_file(source) ? os::to_text(fs::absolute(os::to_path(source))) : source);
  write_privately(backup_, store::scene_text(scene, backup_));
  backed_up_ = scene;
}

void Autosave::forget() {
  remove_backup(backup_);
  backed_up_.reset();
}

bool Autosave::tend(edit::Session& session) {
  try {
    back_up(session);
    failing_ = false;
  } catch (const std::runtime_error& error) {
    if (std::exchange(failing_, true)) return false;
    edit::notify(session, fmt::format("Unsaved work has no backup until this is mended: {}", error.what()),
                 true);
    return true;
  }
  return false;
}

}  // namespace app
