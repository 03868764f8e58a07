#include "app/progress.hpp"

#include <utility>

#include "base/error.hpp"
#include "edit/lessons.hpp"
#include "os/platform.hpp"
#include "scene/json.hpp"

namespace app {
namespace {

os::Path records_path() { return os::config_folder() / "progress.json"; }

scene::Field field_of_records(edit::Records& records) {
  const auto at = [&records](std::size_t i) {
    edit::Record& r = records[i];
    const auto fields = [&r] {
      return scene::Fields{{{"lesson"}, &r.lesson},
                           {{"ask"}, &r.ask},
                           {{"done"}, &r.done},
                           {{"code"}, &r.code, r.code.empty()},
                           {{"file"}, &r.file, r.file.empty()}};
    };
    return scene::Field{{}, scene::Object{fields, [&r] { r = {}; }}};
  };
  return {{},
          scene::List{.size = records.size(),
                      .resize = [&records](std::size_t size) { records.resize(size); },
                      .at = at}};
}

}  // namespace

bool ProgressFile::exchange(edit::Session& session) {
  const edit::Records mine = *session.records;
  std::string text = std::filesystem::exists(records_path())
                         ? os::read_file(records_path(), scene::max_scene_megabytes)
                         : "[]";
  if (text == text_ && mine == known_) return false;
  edit::Records stored;
  scene::read_json(field_of_records(stored), text);
  edit::Records merged = stored;
  edit::merge_records(merged, known_, mine);
  if (merged != stored) {
    text = scene::write_json(field_of_records(merged)) + '\n';
    std::filesystem::create_directories(os::config_folder());
    os::write_file(records_path(), text);
  }
  edit::take_records(session, mine, merged);
  text_ = std::move(text);
  known_ = *session.records;
  return known_ != mine;
}

bool ProgressFile::tend(edit::Session& session) {
  try {
    const bool changed = exchange(session);
    failing_ = false;
    return changed;
  } catch (const std::runtime_error& error) {
    if (std::exchange(failing_, true)) return false;
    edit::notify(session,
                 fmt::format("{}: {}. Ticks and code are not kept until that is mended.",
                             os::to_text(records_path()), error.what()),
                 true);
    return true;
  }
}

}  // namespace app
