#include "lesson/pages.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "lesson/exercises.hpp"
#include "lesson/texts.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"

namespace lesson {
namespace {

using scene::Lesson, scene::Page, scene::Patch, scene::Scene;

/// Whether `patch` makes `base` into `wanted`.
bool gives(const Scene& base, const Patch& patch, const Scene& wanted) {
  try {
    return difference(varied(base, patch), wanted).empty();
  } catch (const base::Error&) {  // It names what is gone.
    return false;
  }
}

/// A page's changes, once it is to show `shown`.
Patch revised(const Scene& base, const Patch& before, const Scene& shown) {
  if (gives(base, before, shown)) return before;
  Patch patch = difference(base, shown);
  // An entry that agrees with the base still holds the page as it is if the base is changed.
  for (const auto& entry : before) {
    if (gives(base, {entry}, base) && gives(shown, {entry}, shown)) patch.push_back(entry);
  }
  std::ranges::sort(patch);
  return gives(base, patch, shown) ? patch : difference(base, shown);
}

/// Takes what all pages share into the base, unless the open page has a version of its own.
void keep_shared(Scene& written, const Scene& shown) {
  const auto is_shared = [&](std::string_view key) {
    return std::ranges::none_of(open_page(written)->set, [&](const auto& entry) {
      return scene::is_within(entry.first, key) || scene::is_within(key, entry.first);
    });
  };
  if (is_shared("title")) written.title = shown.title;
  if (is_shared("about")) written.about = shown.about;
  if (is_shared("maths")) written.maths = shown.maths;
  if (is_shared("style")) written.style = shown.style;
  if (is_shared("figure")) written.figure = shown.figure;
  if (is_shared("controls")) written.controls = shown.controls;
  if (const auto& rig = shown.world.rig; rig && is_shared("rig.file")) {
    if (!written.world.rig) written.world.rig = rig;
    written.world.rig->file = rig->file;
    written.world.rig->clip_file = rig->clip_file;
    written.world.rig->data = rig->data;
  }
  written.script_files = shown.script_files;
}

/// Takes the words of the open page from `shown`, and works out its changes.
void keep_page(Scene& written, const Scene& shown) {
  Page& page = written.lesson->pages[shown.lesson->page - 1];
  Patch set = revised(written, page.set, shown);
  page = *open_page(shown);
  page.set = std::move(set);
}

/// The first release saved the open page as the scene, and the base's own fields in `replaced`.
void restore_base(Scene& written) {
  const Patch replaced = std::exchange(written.lesson->replaced, {});
  const Scene shown = written;
  written.world = {.rig = shown.world.rig};
  written.view = {};
  written.show = {};
  written.notes.clear();
  written.map.reset();
  written.strip = {};
  try {
    written = varied(written, replaced);
  } catch (const base::Error& error) {
    base::fail("lesson.replaced: {}", error.what());
  }
  scene::tidy(written.world);
  if (shown.lesson->page > 0) keep_page(written, shown);
}

}  // namespace

void prepare(Scene& written) {
  if (!written.lesson) return;
  const auto pages = std::ssize(written.lesson->pages);
  if (pages == 0) base::fail("lesson.pages: needs at least one page");
  if (written.lesson->page > pages)
    base::fail("lesson.page: {} is out of range; the limits are 1 and {}", written.lesson->page, pages);
  scene::tidy(written.world);
  if (!written.lesson->replaced.empty()) restore_base(written);
  written.lesson->page = std::max(written.lesson->page, 1);
}

Scene shown_of(const Scene& written) {
  if (!written.lesson) return written;
  Scene shown;
  try {
    shown = varied(written, open_page(written)->set);
  } catch (const base::Error& error) {
    base::fail("lesson.pages.{}.set: {}", written.lesson->page - 1, error.what());
  }
  shown.lesson = written.lesson;
  for (Page& page : shown.lesson->pages) page.set.clear();
  return shown;
}

Scene shown_of(Scene written, int page) {
  written.lesson->page = page;
  return shown_of(written);
}

void keep(Scene& written, const Scene& shown) {
  if (!written.lesson) {
    written = shown;
    return;
  }
  keep_shared(written, shown);
  keep_page(written, shown);
}

void change_every_page(Scene& written, const std::function<void(Scene&)>& change) {
  if (!written.lesson) return change(written);
  Scene changed = written;
  changed.lesson.reset();
  change(changed);
  changed.lesson = written.lesson;
  for (int page = 1; page <= std::ssize(written.lesson->pages); ++page) {
    Scene shown = shown_of(written, page);
    scene::tidy(shown.world);
    change(shown);
    keep_page(changed, shown);
  }
  written = std::move(changed);
}

void leave_to_base(Scene& written, std::string_view path) {
  for (int page = 1; page <= std::ssize(written.lesson->pages); ++page) {
    Patch without = written.lesson->pages[page - 1].set;
    std::erase_if(without, [&](const auto& entry) { return scene::is_within(entry.first, path); });
    if (gives(written, without, shown_of(written, page)))
      written.lesson->pages[page - 1].set = std::move(without);
  }
}

void check_page(const Scene& shown) {
  const Page* page = open_page(shown);
  if (!page) return;
  try {
    for (const auto& [place, text] : texts_of(shown, *page)) check_text(shown, place, text);
    if (page->exercise) check_exercise(shown, *page->exercise);
    Scene trial = shown;  // Looking for a field may create it.
    for (const std::string& path : page->controls) find_field(field_of(trial), path);
  } catch (const base::Error& error) {
    base::fail("lesson.pages.{}: {}", shown.lesson->page - 1, error.what());
  }
}

void complete_written(Scene& written, scene::RigLoader load_rig) {
  if (!written.lesson) {
    complete(written, load_rig);
    return check_formulas(written);
  }
  scene::load_rig_of(written.world, load_rig);
  for (int page = 1; page <= std::ssize(written.lesson->pages); ++page) {
    Scene shown = shown_of(written, page);
    try {
      complete(shown, load_rig);
    } catch (const base::Error& error) {
      base::fail("lesson.pages.{}: {}", page - 1, error.what());
    }
    check_page(shown);
  }
}

void add_page(Scene& written) {
  if (!written.lesson) {
    written.lesson = Lesson{.pages = {{.title = "First page"}}, .page = 1};
    return;
  }
  Lesson& lesson = *written.lesson;
  if (std::ssize(lesson.pages) == scene::max_pages)
    base::fail("the limit is {} pages a lesson", scene::max_pages);
  const Page page{
      .title = "New page", .set = open_page(written)->set, .controls = open_page(written)->controls};
  lesson.pages.insert(lesson.pages.begin() + lesson.page++, page);
}

void remove_page(Scene& written) {
  Lesson& lesson = *written.lesson;
  lesson.pages.erase(lesson.pages.begin() + lesson.page - 1);
  lesson.page = std::max(1, lesson.page - 1);
}

const Page* open_page(const Scene& scene) {
  return scene.lesson ? &scene.lesson->pages[scene.lesson->page - 1] : nullptr;
}

Page* open_page(Scene& scene) {
  return scene.lesson ? &scene.lesson->pages[scene.lesson->page - 1] : nullptr;
}

}  // namespace lesson
