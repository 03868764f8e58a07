#include "lesson/pages.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "lesson/exercises.hpp"
#include "lesson/texts.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"

namespace lesson {
namespace {

using scene::Field, scene::Lesson, scene::Object, scene::Page, scene::Scene;

/// These outlast a page. A rig is among them because its path means nothing away from its file.
bool outlasts_pages(std::string_view key) {
  return key == "version" || key == "title" || key == "about" || key == "rig" || key == "figure" ||
         key == "lesson" || key == "maths" || key == "style" || key == "controls";
}

/// The scene as its author wrote it, before any page.
Scene written_scene(const Scene& scene, const scene::Patch& written) {
  Scene base = scene;
  base.world = {.rig = scene.world.rig};
  base.view = {};
  base.show = {};
  base.notes.clear();
  base.map.reset();
  base.strip = {};
  for (const auto& [path, value] : written) set_field(base, path, value);
  return base;
}

/// Adds what differs between two fields, going `depth` levels into objects and into lists of chains.
void add_differences(const Field& from, const Field& to, const std::string& path, int depth,
                     scene::Patch& patch) {
  const std::string wanted = scene::compact(write_json(to));
  if (scene::compact(write_json(from)) == wanted) return;
  const auto* list = std::get_if<scene::List>(&to.slot);
  const auto* object = std::get_if<Object>(&to.slot);
  if (path == "chains" && list->size == std::get<scene::List>(from.slot).size) {
    for (std::size_t i = 0; i < list->size; ++i)
      add_differences(std::get<scene::List>(from.slot).at(i), list->at(i), fmt::format("chains.{}", i), 1,
                      patch);
  } else if (object && depth > 0) {
    const scene::Fields before = std::get<Object>(from.slot).fields();
    for (const Field& field : object->fields()) {
      const std::string key(field.info.key);
      if (!path.empty() || !outlasts_pages(key))
        add_differences(member(before, key), field, path.empty() ? key : fmt::format("{}.{}", path, key),
                        key == "show", patch);
    }
  } else {
    patch.emplace_back(path, wanted);
  }
}

}  // namespace

void turn_page(Scene& scene, int number) {
  Lesson lesson = *scene.lesson;
  if (number < 1 || static_cast<std::size_t>(number) > lesson.pages.size()) {
    base::fail("lesson.page: {} is out of range; the limits are 1 and {}", number, lesson.pages.size());
  }
  if (lesson.replaced.empty()) {
    for (const Field& field : std::get<Object>(field_of(scene).slot).fields()) {
      if (!outlasts_pages(field.info.key) && !field.at_default)
        lesson.replaced.emplace_back(field.info.key, scene::compact(write_json(field)));
    }
    std::ranges::sort(lesson.replaced);
  }
  Scene turned = written_scene(scene, lesson.replaced);
  for (const auto& [path, value] : lesson.pages[number - 1].set) {
    try {
      set_field(turned, path, value);
    } catch (const base::Error& error) {
      base::fail("lesson.pages.{}.set: {}", number - 1, error.what());
    }
  }
  lesson.page = number;
  turned.lesson = std::move(lesson);
  scene = std::move(turned);
}

void check_pages(const Scene& scene, scene::RigLoader load_rig) {
  for (std::size_t i = 0; scene.lesson && i < scene.lesson->pages.size(); ++i) {
    const Page& page = scene.lesson->pages[i];
    Scene turned = scene;
    turn_page(turned, static_cast<int>(i) + 1);
    try {
      complete(turned, load_rig);
      for (const auto& [place, text] : texts_of(turned, page)) check_text(turned, place, text);
      if (page.exercise) check_exercise(turned, *page.exercise);
      for (const std::string& path : page.controls) find_field(field_of(turned), path);
    } catch (const base::Error& error) {
      base::fail("lesson.pages.{}: {}", i, error.what());
    }
  }
}

void keep_as_page(Scene& scene) {
  Scene base = written_scene(scene, scene.lesson->replaced);
  scene::Patch patch;
  add_differences(field_of(base), field_of(scene), "", 1, patch);
  std::ranges::sort(patch);  // As a file gives it back.
  scene.lesson->pages[scene.lesson->page - 1].set = std::move(patch);
}

void add_page(Scene& scene) {
  if (!scene.lesson) {
    scene.lesson = Lesson{{{.title = "First page"}}};
    return turn_page(scene, 1);
  }
  Lesson& lesson = *scene.lesson;
  const std::vector<std::string> controls = lesson.pages[lesson.page - 1].controls;
  lesson.pages.insert(lesson.pages.begin() + lesson.page++, {.title = "New page", .controls = controls});
  keep_as_page(scene);
}

const Page* open_page(const Scene& scene) {
  return scene.lesson && scene.lesson->page > 0 ? &scene.lesson->pages[scene.lesson->page - 1] : nullptr;
}

}  // namespace lesson
