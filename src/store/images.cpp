#include "store/images.hpp"

#include <algorithm>

#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "scene/tracks.hpp"
#include "store/files.hpp"
#include "store/styles.hpp"

namespace store {
namespace {

/// The panel shows that there is such a text, and not what it says.
std::string blanked(const std::string& text) { return text.empty() ? "" : "Left out of this image."; }

scene::Page as_in_panel(scene::Page page) {
  page.speaker_notes = blanked(page.speaker_notes);
  if (const auto whole = page.exercise) {
    page.exercise = {
        .ask = whole->ask, .choices = whole->choices, .grade = whole->grade, .hint = blanked(whole->hint)};
    if (whole->grade.empty()) page.exercise->withheld = lesson::kind_of(*whole);
  }
  return page;
}

/// With the panels, the picture has the number of pages, and perhaps the open one.
std::optional<scene::Lesson> lesson_in_picture(const Scene& shown) {
  if (!shown.lesson || !shown.figure.ui) return std::nullopt;
  if (shown.figure.panel != scene::Panel::solve) return scene::Lesson{.pages = {{}}, .page = 1};
  const scene::Lesson& whole = *shown.lesson;
  scene::Lesson seen{.pages = std::vector<scene::Page>(whole.pages.size()),
                     .next = whole.page == std::ssize(whole.pages) ? whole.next : "",
                     .page = whole.page};
  seen.pages[whole.page - 1] = as_in_panel(*lesson::open_page(shown));
  return seen;
}

Scene pictured(Scene scene) {
  const scene::Figure& figure = scene.figure;
  scene.lesson = lesson_in_picture(scene);
  const bool shows_notes = scene.show.notes || is_keyed(scene.world, "show");
  if (!shows_notes || (!figure.ui && figure.content == scene::Content::plots))
    set_throughout(scene, "notes", "[]");
  if (figure.ui || figure.content != scene::Content::strip) scene.strip.captions.clear();
  if (!scene.show.about) scene.about.clear();
  for (scene::Chain& chain : scene.world.chains) {
    if (!is_scripted(chain.tuning) && !may_become_scripted(scene.world)) chain.tuning.script.reset();
    if (chain.pinned && !is_scripted(*chain.pinned)) chain.pinned->script.reset();
  }
  return scene;
}

std::ptrdiff_t script_count(const Scene& scene) {
  std::ptrdiff_t count = 0;
  for (const scene::Chain& chain : scene.world.chains)
    count += chain.tuning.script.has_value() + (chain.pinned && chain.pinned->script);
  return count;
}

}  // namespace

std::string image_text(const Scene& shown, const os::Path& destination) {
  return scene_text(pictured(shown), destination);
}

std::vector<std::string> unseen_contents(const Scene& shown, const os::Path& destination) {
  std::vector<std::string> sentences;
  const scene::RigUse rig = shown.world.rig.value_or(scene::RigUse());
  for (const std::string& path :
       {rig_path_from(rig.file, destination), rig_path_from(rig.clip_file, destination),
        font_path_from(shown.style, destination)}) {
    if (os::to_path(path).has_parent_path())
      sentences.push_back(fmt::format("The image holds its scene, and so the path {}.", path));
  }
  if (script_count(pictured(shown)) > 0)
    sentences.emplace_back("The image holds its scene, and so the text of its script.");
  return sentences;
}

std::string_view left_out_of_image(const Scene& written, const Scene& shown) {
  const Scene kept = pictured(shown);
  if (written.lesson && written.lesson != kept.lesson) return "its lesson";
  if (kept.notes != shown.notes) return "its hidden notes";
  if (kept.strip != shown.strip) return "the captions of its strip";
  if (kept.about != shown.about) return "its hidden description";
  return script_count(kept) != script_count(shown) ? "a script that is not in use" : "";
}

}  // namespace store
