#include "lesson/pages.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"

namespace lesson {
namespace {

using scene::Field, scene::Lesson, scene::Object, scene::Page, scene::Scene;

/// These outlast a page. A rig is among them because its path means nothing away from its file.
bool outlasts_pages(std::string_view key) {
  return key == "version" || key == "title" || key == "about" || key == "rig" || key == "figure" ||
         key == "lesson";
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
  Scene turned{
      .title = scene.title, .about = scene.about, .world = {.rig = scene.world.rig}, .figure = scene.figure};
  for (const auto& [path, value] : lesson.replaced) set_field(turned, path, value);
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
    Scene turned = scene;
    turn_page(turned, static_cast<int>(i) + 1);
    try {
      complete(turned, load_rig);
      for (const std::string& path : scene.lesson->pages[i].controls) find_field(field_of(turned), path);
    } catch (const base::Error& error) {
      base::fail("lesson.pages.{}: {}", i, error.what());
    }
  }
}

const Page* open_page(const Scene& scene) {
  return scene.lesson && scene.lesson->page > 0 ? &scene.lesson->pages[scene.lesson->page - 1] : nullptr;
}

}  // namespace lesson
