#include "store/files.hpp"

#include <algorithm>

#include "assets.hpp"
#include "base/text.hpp"
#include "image/png.hpp"
#include "image/recordings.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "os/platform.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/import.hpp"
#include "rig/robot.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"
#include "scene/tracks.hpp"
#include "scene/xml.hpp"
#include "store/pdf_scene.hpp"
#include "store/scripts.hpp"
#include "store/styles.hpp"
#include "web/rig_json.hpp"

namespace store {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_image_megabytes = 1024;

void apply_override(Scene& scene, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  try {
    if (equals == std::string_view::npos) base::fail("{}: expected PATH=VALUE", assignment);
    const std::string_view path = assignment.substr(0, equals);
    const std::string_view value = assignment.substr(equals + 1);
    if (!scene.lesson || path.starts_with("lesson.")) {
      set_throughout(scene, path, value);
      if (path == "lesson.page" && scene.lesson->page == 0) base::fail("lesson.page: pages count from 1");
    } else {
      Scene shown = lesson::shown_of(scene);
      set_throughout(shown, path, value);
      if (path == "lesson") scene.lesson.reset();
      lesson::keep(scene, shown);
    }
    lesson::prepare(scene);
  } catch (const base::Error& error) {
    throw BadOverride(fmt::format("--set {}", error.what()));
  }
}

std::string json_in(const os::Path& path, std::string bytes) {
  if (!is_image(path)) return bytes;
  const auto json = os::extension(path) == ".png"   ? image::scene_in_png(bytes)
                    : os::extension(path) == ".pdf" ? scene_in_pdf(bytes)
                    : os::extension(path) == ".svg" ? scene::scene_in_svg(bytes)
                                                    : image::scene_in_recording(bytes);
  if (!json)
    base::fail(
        "this image holds no scene: iklab did not write it, or another program has stripped it, "
        "or it was made with --no-embed");
  return *json;
}

[[noreturn]] void refuse_missing(const std::string& source) {
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_ins()) names.push_back(built_in.name);
  base::fail("{}: no such file or built-in scene; the nearest built-in is \"{}\"", source,
             base::nearest(source, names));
}

/// `link_folder` is where a symbolic link to the scene stands. iklab 1.0 saved a rig's path from there.
Scene read_in(std::string_view json, const os::Path& folder, const os::Path& link_folder,
              std::span<const std::string> overrides) {
  if (json.size() > scene::max_scene_megabytes << 20)
    base::fail("larger than the limit of {} MB", scene::max_scene_megabytes);
  Scene scene;
  read_json(field_of(scene), json);
  scene.checksum.clear();
  lesson::prepare(scene);
  for (const std::string& assignment : overrides) apply_override(scene, assignment);
  if (auto& rig = scene.world.rig; rig && rig->file != scene::builtin_rig) {
    if (rig->file.empty()) base::fail("rig.file: must name a file");
    const os::Path file = os::to_path(rig->file);
    std::error_code ignored;
    const os::Path real = os::real_path(file, folder);
    const os::Path by_link = os::real_path(file, link_folder);
    rig->file = os::to_text(!fs::exists(real, ignored) && fs::exists(by_link, ignored) ? by_link : real);
  }
  if (auto& rig = scene.world.rig; rig && !rig->clip_file.empty() && rig->clip_file != scene::builtin_rig)
    rig->clip_file = os::to_text(os::real_path(os::to_path(rig->clip_file), folder));
  read_scripts(scene, folder);
  try {
    read_font(scene.style, folder);
  } catch (const base::Error& error) {
    base::fail("style.{}", error.what());
  }
  lesson::complete_written(scene, load_rig);
  return scene;
}

std::vector<std::string> asks_of(const Scene& scene) {
  std::vector<std::string> asks;
  for (std::size_t i = 0; scene.lesson && i < scene.lesson->pages.size(); ++i) {
    if (const auto& exercise = scene.lesson->pages[i].exercise) asks.push_back(lesson::id_of(*exercise));
  }
  return asks;
}

}  // namespace

Scene shown_of(Scene written) {
  if (!written.lesson) return written;
  Scene shown = lesson::shown_of(written);
  complete(shown, load_rig);
  return shown;
}

Scene read_written(std::string_view json, const os::Path& folder, std::span<const std::string> overrides) {
  return read_in(json, folder, folder, overrides);
}

Scene read_scene(std::string_view json, const os::Path& folder, std::span<const std::string> overrides) {
  return shown_of(read_written(json, folder, overrides));
}

Scene open_scene(const std::string& source, std::span<const std::string> overrides) {
  return shown_of(open_written(source, overrides));
}

std::shared_ptr<const rig::Rig> load_rig(const std::string& file) {
  if (file == scene::builtin_rig) return scene::load_built_in_rig(file);
  if (file.ends_with(web::rig_extension))
    return std::make_shared<rig::Rig>(
        web::read_rig(os::read_file(os::to_path(file), rig::max_file_megabytes)));
  return std::make_shared<rig::Rig>(rig::import_rig(os::to_path(file)));
}

bool is_image(const os::Path& path) {
  static constexpr std::string_view extensions[]{".png", ".svg", ".pdf", ".gif", ".mp4", ".webm"};
  return std::ranges::count(extensions, os::extension(path)) > 0;
}

std::string built_in_name(const std::string& source) {
  const auto words_of = [](std::string_view name) {
    constexpr std::string_view prefix = "lesson-";
    const std::size_t first = name.find_first_not_of("0123456789-", prefix.size());
    return name.starts_with(prefix) && first != std::string_view::npos ? name.substr(first) : name;
  };
  for (const auto& [file, bytes] : assets::files()) {
    const std::string_view name = std::string_view(file).substr(0, file.rfind('.'));
    if (file.ends_with(".json") && name.starts_with("lesson-") == source.starts_with("lesson-") &&
        words_of(name) == words_of(source))
      return std::string(name);
  }
  return "";
}

bool is_built_in(const std::string& source) {
  std::error_code ignored;
  return !built_in_name(source).empty() && !fs::is_regular_file(os::to_path(source), ignored);
}

bool is_scene_file(const std::string& source) {
  const os::Path path = os::to_path(source);
  return !source.empty() && !is_built_in(source) && !is_image(path) && !rig::is_rig_file(path) &&
         os::extension(path) != ".lua";
}

Scene scene_of_robot(const std::string& file, const std::string& tip,
                     std::span<const std::string> overrides) {
  Scene scene{.up = scene::Up::z, .show = {.reach = false, .geometry = false, .plots = false}};
  scene.show.from_one = true;
  const std::string path = os::to_text(os::real_path(os::to_path(file)));
  const scene::RigUse& use = scene.world.rig.emplace(scene::RigUse{.file = path, .data = load_rig(file)});
  const rig::Rig& rig = *use.data;
  if (!rig::is_robot(rig)) base::fail("{}: only a .urdf has a tip to name", file);
  if (rig.joints.size() > 1 || !tip.empty())
    scene.world.chains = {
        arm_of(use, 0, tip.empty() ? std::max(1, rig::likely_tip(rig)) : rig::find_joint(rig, tip))};
  scene.show.skeleton = rig.meshes.empty();
  for (const std::string& assignment : overrides) apply_override(scene, assignment);
  complete(scene, load_rig);
  return scene;
}

Scene scene_of_rig(const std::string& file, std::span<const std::string> overrides) {
  if (os::extension(os::to_path(file)) == ".urdf") return scene_of_robot(file, "", overrides);
  constexpr std::string_view show =
      R"({"reach": false, "plots": false, "geometry": false, "from_one": true})";
  Scene scene = read_scene(fmt::format(R"({{"version": 1, "chains": [], "show": {}, "rig": {{"file": {}}}}})",
                                       show, scene::quote(file)),
                           {}, overrides);
  scene::RigUse& use = *scene.world.rig;
  if (use.data->unit && scene.world.chains.empty() && suggested_scale(use) == use.data->unit)
    use.scale = *use.data->unit;
  return scene;
}

Scene scene_of_script(const std::string& file, std::span<const std::string> overrides) {
  constexpr std::string_view chain =
      R"("name": "chain", "title": "Your solver", "solver": "script", "warm_start": false, "iterations": 30, )"
      R"("joints": [[0, 0], [0.2, 0.67], [0.76, 1.09], [1.46, 1.09]], "target": [1.5, 0.1])";
  return read_scene(
      fmt::format(
          R"({{"version": 1, "paused": true, "show": {{"from_one": true}}, "chains": [{{{}, "script": {{"file": {}}}}}]}})",
          chain, scene::quote(file)),
      {}, overrides);
}

Scene open_written(const std::string& source, std::span<const std::string> overrides) {
  const os::Path path = os::to_path(source);
  if (rig::is_rig_file(path)) return scene_of_rig(source, overrides);
  if (os::extension(path) == ".lua") return scene_of_script(source, overrides);
  const bool built_in = is_built_in(source);
  std::error_code ignored;
  if (!built_in && !path.has_extension() && !fs::exists(path, ignored)) refuse_missing(source);
  std::string bytes =
      built_in ? std::string(assets::files().at(built_in_name(source) + ".json"))
               : os::read_file(path, is_image(path) ? max_image_megabytes : scene::max_scene_megabytes);
  try {
    return read_in(json_in(path, std::move(bytes)), os::real_folder(path), path.parent_path(), overrides);
  } catch (const BadOverride&) {
    throw;
  } catch (const base::Error& error) {
    base::fail("{}: {}", source, error.what());
  }
}

std::string rig_path_from(const std::string& file, const os::Path& destination) {
  return file.empty() || file == scene::builtin_rig ? file : os::path_from(destination, os::to_path(file));
}

std::string scene_text(Scene scene, const os::Path& destination) {
  if (auto& rig = scene.world.rig) {
    rig->file = rig_path_from(rig->file, destination);
    rig->clip_file = rig_path_from(rig->clip_file, destination);
  }
  scene.style.font = font_path_from(scene.style, destination);
  std::string json =
      place_scripts(write_json(field_of(scene)), scene, destination, os::extension(destination) != ".json") +
      '\n';
  if (json.size() > scene::max_scene_megabytes << 20) {
    base::fail("{}: the scene is larger than the limit of {} MB, so it could not be opened again",
               os::to_text(destination), scene::max_scene_megabytes);
  }
  return json;
}

std::string carried_json(const os::Path& image) {
  return json_in(image, os::read_file(image, max_image_megabytes));
}

std::optional<os::Path> keep_comments(const os::Path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::file_size(file, error) > scene::max_scene_megabytes << 20 ||
      !scene::has_comments(os::read_file(file, scene::max_scene_megabytes)))
    return std::nullopt;
  os::Path copy = os::unused_path(os::real_path(file) += ".bak");
  if (!fs::copy_file(file, copy, error))
    base::fail("{}: cannot write: {}. The comments of {} would be lost, so it was not replaced.",
               os::to_text(copy), error.message(), os::to_text(file.filename()));
  return copy;
}

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = [] {
    std::vector<BuiltIn> list;
    for (const auto& [file, json] : assets::files()) {
      if (!file.ends_with(".json")) continue;
      Scene scene;
      read_json(field_of(scene), json);
      list.push_back({std::string(file.substr(0, file.rfind('.'))), scene.title, scene.about,
                      scene.lesson.has_value(), scene.lesson ? scene.lesson->part : "", lesson::id_of(scene),
                      asks_of(scene)});
    }
    std::ranges::stable_sort(list, {},
                             [](const BuiltIn& entry) { return entry.lesson ? 2 : entry.name != "demo"; });
    return list;
  }();
  return all;
}

}  // namespace store
