#include "app/preferences.hpp"

#include "base/error.hpp"
#include "os/platform.hpp"
#include "scene/json.hpp"
#include "scene/table.hpp"
#include "store/files.hpp"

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
                         {{"draw_pointer"}, &p.draw_pointer},
                         scene::describe(p.recent, {"recent"})};
  };
  return {{}, scene::Object{fields, [&p] { p = {}; }}};
}

}  // namespace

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
  store::keep_comments(settings_path());
  os::write_file(settings_path(), scene::write_json(field_of(preferences)) + '\n');
}

}  // namespace app
