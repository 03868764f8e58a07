#include "app/autosave.hpp"

#include <algorithm>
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

/// A backup is named "PROCESS-TIME-INDEX.json". This is the part that those of one run share.
std::string run_of(const os::Path& backup) {
  const std::string name = os::to_text(backup.stem());
  return name.substr(0, name.find('-', name.find('-') + 1));
}

/// In order, the backups of the latest run whose program has ended.
std::vector<os::Path> orphans() {
  std::vector<os::Path> all;
  std::error_code error;
  for (fs::directory_iterator item(backup_folder(), error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    const std::string name = os::to_text(item->path().filename());
    int id = 0;
    std::from_chars(name.data(), name.data() + name.size(), id);
    if (name.ends_with(".json") && id > 0 && (id == os::process_id() || !os::process_is_running(id)))
      all.push_back(item->path());
  }
  if (all.empty()) return all;
  const std::string latest = run_of(
      std::ranges::max(all, {}, [&](const os::Path& path) { return fs::last_write_time(path, error); }));
  std::erase_if(all, [&](const os::Path& path) { return run_of(path) != latest; });
  std::ranges::sort(all);
  return all;
}

void restore(edit::Session& session, const os::Path& backup) {
  edit::replace_document(session, store::open_written(os::to_text(backup)),
                         os::read_file(origin_of(backup), 1));
  session.open.document.mark_unsaved();
  session.open.file.known = read_stamp(backup);
  edit::forget_previous(session);  // Recovered work stays open even if it cannot be played.
}

}  // namespace

Autosave::Autosave(edit::Session& session)
    : run_(fmt::format("{}-{}", os::process_id(),
                       std::chrono::system_clock::now().time_since_epoch().count())) {
  const std::vector<os::Path> left = orphans();
  if (left.empty()) return;
  const auto restore_all = [this, left](edit::Session& s) {
    for (const os::Path& backup : left) {
      edit::attempt(s, [&] {
        restore(s, backup);
        back_up(s);
        remove_backup(backup);
      });
    }
  };
  edit::ask(session, {"Restore unsaved work?",
                      "iklab closed last time with changes that are in no file.",
                      {{"Restore", restore_all},
                       {"Discard", [left](edit::Session&) { std::ranges::for_each(left, remove_backup); }},
                       {"Not now"}}});
}

os::Path Autosave::backup_path(std::size_t index) const {
  return backup_folder() / fmt::format("{}-{:03}.json", run_, index);
}

void Autosave::back_up(const edit::Session& session) {
  const std::vector<const edit::OpenDocument*> unsaved = edit::unsaved_documents(session);
  for (std::size_t i = 0; i < unsaved.size(); ++i) {
    scene::Scene scene = unsaved[i]->document.written();
    if (!scene.view.paused && !scene.lesson) scene.view.time = 0;  // Playing is no reason to write again.
    if (i < backed_up_.size() && scene == backed_up_[i]) continue;
    fs::create_directories(backup_folder());
    const std::string& source = unsaved[i]->document.source();
    const os::Path backup = backup_path(i);
    write_privately(stamp_of(backup), std::to_string(unsaved[i]->file.known));
    write_privately(origin_of(backup),
                    store::is_scene_file(source) ? os::to_text(os::whole_path(os::to_path(source))) : source);
    write_privately(backup, store::scene_text(scene, backup));
    (i < backed_up_.size() ? backed_up_[i] : backed_up_.emplace_back()) = std::move(scene);
  }
  keep_first(unsaved.size());
}

void Autosave::keep_first(std::size_t count) {
  for (; backed_up_.size() > count; backed_up_.pop_back()) remove_backup(backup_path(backed_up_.size() - 1));
}

void Autosave::forget() { keep_first(0); }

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
