#include "web/player/source.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "script/starters.hpp"
#include "web/rig_json.hpp"

namespace web {
namespace {

using Json = nlohmann::json;

constexpr const char* page_path = "lesson.page";

scene::Scene page_of(const scene::Scene& written, int page) {
  if (!written.lesson) return written;
  if (page < 1 || page > std::ssize(written.lesson->pages)) base::fail("this lesson has no page {}", page);
  return lesson::shown_of(written, page);
}

/// The first release's links were JSON Patches to the scene that the page opened with.
Json upgraded(const scene::Scene& written, const Json& operations) {
  // A few copies of the whole would fill the memory.
  for (const Json& operation : operations) {
    if (operation.contains("from")) base::fail("it may only add, remove and replace");
  }
  scene::Scene shown = lesson::shown_of(written);
  read_json(field_of(shown), Json::parse(write_json(field_of(shown))).patch(operations).dump());
  if (shown.lesson.has_value() != written.lesson.has_value()) base::fail("it is for another page");
  return Json::parse(link_to(written, shown));
}

}  // namespace

scene::Scene read_source(const Source& source) {
  if (source.scene.size() > scene::max_scene_megabytes << 20)
    base::fail("the scene is larger than the limit of {} MB", scene::max_scene_megabytes);
  scene::Scene scene;
  read_json(field_of(scene), source.scene);
  scene.checksum.clear();
  lesson::prepare(scene);
  if (scene.world.rig && !source.rig.empty())
    scene.world.rig->data = std::make_shared<rig::Rig>(read_rig(source.rig));
  if (!source.font.empty()) scene.style.font_bytes = std::make_shared<std::string>(source.font);
  for (const std::string_view name : script::starters) {
    const std::string file = fmt::format("{}{}", script::starter_prefix, name);
    scene.script_files[file] = {"", script::starter_code(file)};
  }
  lesson::complete_written(scene, scene::load_built_in_rig);
  return scene;
}

std::string link_to(const scene::Scene& written, const scene::Scene& shown) {
  const int page = shown.lesson ? shown.lesson->page : 0;
  Json link = shown.lesson ? Json{{page_path, page}} : Json::object();
  scene::Scene authored = page_of(written, page);
  scene::tidy(authored.world);
  for (const auto& [path, value] : difference(authored, shown)) link[path] = Json::parse(value);
  return link.dump();
}

scene::Scene follow_link(const scene::Scene& written, std::string_view link) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 32) base::fail("it is nested too deeply");
    return true;
  };
  try {
    Json changes = Json::parse(link, shallow);
    if (changes.is_array()) changes = upgraded(written, changes);
    scene::Scene shown = page_of(written, changes.value(page_path, 1));
    for (const auto& [path, value] : changes.items()) {
      // A link cannot change what a page says or asks, nor whose records it keeps.
      if (!scene::is_within(path, "lesson") && path != "title") set_field(shown, path, value.dump());
    }
    complete(shown);
    lesson::check_formulas(shown);
    lesson::check_page(shown);
    return shown;
  } catch (const Json::exception&) {
    base::fail("This link is damaged or cut short, so the figure is as its author made it.");
  } catch (const base::Error& error) {
    base::fail("This link is damaged, so the figure is as its author made it: {}", error.what());
  }
}

}  // namespace web
