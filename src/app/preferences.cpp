#include "app/preferences.hpp"

#include "base/error.hpp"
#include "os/platform.hpp"
#include "scene/json.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;

os::Path settings_path() { return os::config_folder() / "settings.json"; }

scene::Field field_of(edit::Preferences& p) {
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

os::Path records_path() { return os::config_folder() / "progress.json"; }

scene::Field field_of(std::vector<edit::Record>& records) {
  const auto at = [&records](std::size_t i) {
    edit::Record& r = records[i];
    const auto fields = [&r] {
      return scene::Fields{{{"lesson"}, &r.lesson},
                           {{"ask"}, &r.ask},
                           {{"done"}, &r.done},
                           {{"code"}, &r.code, r.code.empty()}};
    };
    return scene::Field{{}, scene::Object{fields, [&r] { r = {}; }}};
  };
  return {{},
          scene::List{.size = records.size(),
                      .resize = [&records](std::size_t size) { records.resize(size); },
                      .at = at}};
}

}  // namespace

std::vector<edit::Record> load_records() {
  std::vector<edit::Record> records;
  try {
    if (fs::exists(records_path()))
      scene::read_json(field_of(records), os::read_file(records_path(), scene::max_scene_megabytes));
  } catch (const std::runtime_error& error) {
    base::fail("{}: {}. Progress is not kept until that file is mended or removed.",
               os::to_text(records_path()), error.what());
  }
  return records;
}

void save_records(std::span<const edit::Record> changed) {
  std::vector<edit::Record> records = load_records();
  for (const edit::Record& record : changed) {
    std::erase_if(records, [&](const edit::Record& old) {
      return old.lesson == record.lesson && old.ask == record.ask;
    });
    records.push_back(record);
  }
  fs::create_directories(os::config_folder());
  os::write_file(records_path(), scene::write_json(field_of(records)) + '\n');
}

edit::Preferences load_preferences(std::string& problem) {
  edit::Preferences preferences;
  try {
    if (fs::exists(settings_path()))
      scene::read_json(field_of(preferences), os::read_file(settings_path(), 1));
    return preferences;
  } catch (const std::runtime_error& error) {
    problem =
        fmt::format("{}: {}. The default settings are in use.", os::to_text(settings_path()), error.what());
    return {};
  }
}

void save_preferences(edit::Preferences preferences) {
  fs::create_directories(os::config_folder());
  os::write_file(settings_path(), scene::write_json(field_of(preferences)) + '\n');
}

}  // namespace app
