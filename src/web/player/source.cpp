#include "web/player/source.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "script/starters.hpp"
#include "web/rig_json.hpp"

namespace web {
namespace {

using Json = nlohmann::json;

nlohmann::json json_of(scene::Scene scene) { return nlohmann::json::parse(write_json(field_of(scene))); }

}  // namespace

scene::Scene read_source(const Source& source) {
  if (source.scene.size() > scene::max_scene_megabytes << 20)
    base::fail("the scene is larger than the limit of {} MB", scene::max_scene_megabytes);
  scene::Scene scene;
  read_json(field_of(scene), source.scene);
  if (scene.lesson && scene.lesson->page == 0 && !scene.lesson->pages.empty()) lesson::turn_page(scene, 1);
  if (scene.world.rig && !source.rig.empty())
    scene.world.rig->data = std::make_shared<rig::Rig>(read_rig(source.rig));
  if (!source.font.empty()) scene.style.font_bytes = std::make_shared<std::string>(source.font);
  for (const std::string_view name : script::starters) {
    const std::string file = fmt::format("{}{}", script::starter_prefix, name);
    scene.script_files[file] = {"", script::starter_code(file)};
  }
  complete(scene);
  lesson::check_formulas(scene);
  lesson::check_pages(scene, scene::load_built_in_rig);
  return scene;
}

std::string link_to(const Source& source, scene::Scene scene) {
  return nlohmann::json::diff(json_of(read_source(source)), json_of(std::move(scene))).dump();
}

scene::Scene follow_link(Source source, std::string_view link) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 32) base::fail("it is nested too deeply");
    return true;
  };
  try {
    const Json patch = Json::parse(link, shallow);
    // A few copies of the whole would fill the memory.
    for (const Json& change : patch) {
      if (change.contains("from")) base::fail("it may only add, remove and replace");
    }
    source.scene = json_of(read_source(source)).patch(patch).dump();
    return read_source(source);
  } catch (const Json::exception&) {
    base::fail("This link is damaged or cut short, so the figure is as its author made it.");
  } catch (const base::Error& error) {
    base::fail("This link is damaged, so the figure is as its author made it: {}", error.what());
  }
}

}  // namespace web
