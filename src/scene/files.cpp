#include "scene/files.hpp"

#include <algorithm>

#include "assets.hpp"
#include "base/text.hpp"
#include "capture/png.hpp"
#include "rig/import.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/lesson.hpp"
#include "scene/rigging.hpp"
#include "scene/xml.hpp"

namespace scene {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_image_megabytes = 1024;

bool is_image(const base::Path& path) {
  return base::extension(path) == ".png" || base::extension(path) == ".svg";
}

void apply_override(Scene& scene, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  try {
    if (equals == std::string_view::npos) base::fail("{}: expected PATH=VALUE", assignment);
    const std::string_view path = assignment.substr(0, equals);
    set_field(scene, path, assignment.substr(equals + 1));
    if (path == "lesson.page") turn_page(scene, scene.lesson->page);
  } catch (const base::Error& error) {
    throw BadOverride(fmt::format("--set {}", error.what()));
  }
}

std::string json_in(const base::Path& path, std::string bytes) {
  if (!is_image(path)) return bytes;
  const auto json = base::extension(path) == ".png" ? capture::scene_in_png(bytes) : scene_in_svg(bytes);
  if (!json)
    base::fail("this image holds no scene: iklab did not write it, or another program has stripped it");
  return *json;
}

[[noreturn]] void refuse_missing(const std::string& source) {
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_ins()) names.push_back(built_in.name);
  base::fail("{}: no such file or built-in scene; the nearest built-in is \"{}\"", source,
             base::nearest(source, names));
}

}  // namespace

Scene read_scene(std::string_view json, const base::Path& folder, std::span<const std::string> overrides) {
  if (json.size() > max_scene_megabytes << 20)
    base::fail("larger than the limit of {} MB", max_scene_megabytes);
  Scene scene;
  read_json(field_of(scene), json);
  if (scene.lesson && scene.lesson->page == 0 && !scene.lesson->pages.empty()) turn_page(scene, 1);
  for (const std::string& assignment : overrides) apply_override(scene, assignment);
  if (auto& rig = scene.world.rig; rig && rig->file != builtin_rig) {
    if (rig->file.empty()) base::fail("rig.file: must name a file");
    rig->file = base::to_text(fs::weakly_canonical(fs::absolute(folder / base::to_path(rig->file))));
  }
  complete(scene);
  check_pages(scene);
  return scene;
}

bool is_built_in(const std::string& source) {
  std::error_code ignored;
  return assets::files().contains(source + ".json") && !fs::is_regular_file(base::to_path(source), ignored);
}

bool is_scene_file(const std::string& source) {
  const base::Path path = base::to_path(source);
  return !source.empty() && !is_built_in(source) && !is_image(path) && !rig::is_rig_file(path);
}

Scene open_scene(const std::string& source, std::span<const std::string> overrides) {
  const base::Path path = base::to_path(source);
  if (rig::is_rig_file(path)) {
    return read_scene(
        fmt::format(
            R"({{"version": 1, "chains": [], "show": {{"reach": false, "plots": false}}, "rig": {{"file": {}}}}})",
            quote(source)),
        {}, overrides);
  }
  const bool built_in = is_built_in(source);
  std::error_code ignored;
  if (!built_in && !path.has_extension() && !fs::exists(path, ignored)) refuse_missing(source);
  std::string bytes = built_in
                          ? std::string(assets::files().at(source + ".json"))
                          : base::read_file(path, is_image(path) ? max_image_megabytes : max_scene_megabytes);
  try {
    return read_scene(json_in(path, std::move(bytes)), path.parent_path(), overrides);
  } catch (const BadOverride&) {
    throw;
  } catch (const base::Error& error) {
    base::fail("{}: {}", source, error.what());
  }
}

std::string scene_text(Scene scene, const base::Path& destination) {
  if (auto& rig = scene.world.rig; rig && rig->file != builtin_rig) {
    const auto relative =
        fs::proximate(base::to_path(rig->file), fs::absolute(destination).parent_path()).generic_u8string();
    rig->file.assign(relative.begin(), relative.end());
  }
  std::string json = write_json(field_of(scene)) + '\n';
  if (json.size() > max_scene_megabytes << 20) {
    base::fail("{}: the scene is larger than the limit of {} MB, so it could not be opened again",
               base::to_text(destination), max_scene_megabytes);
  }
  return json;
}

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = [] {
    std::vector<BuiltIn> list;
    for (const auto& [file, json] : assets::files()) {
      if (!file.ends_with(".json")) continue;
      Scene scene;
      read_json(field_of(scene), json);
      list.push_back(
          {std::string(file.substr(0, file.rfind('.'))), scene.title, scene.about, scene.lesson.has_value()});
    }
    std::ranges::stable_sort(list, {},
                             [](const BuiltIn& entry) { return entry.lesson ? 2 : entry.name != "demo"; });
    return list;
  }();
  return all;
}

}  // namespace scene
