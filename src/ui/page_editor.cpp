// Writing a lesson's page in the window.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// Whether the scene's texts would read as they do now if every pair of dollar signs held a formula.
bool has_no_plain_dollars(const scene::Scene& scene, const std::string& but) {
  const auto is_clear = [&](const scene::Page& page) {
    return std::ranges::all_of(lesson::texts_of(scene, page), [&](const auto& entry) {
      return entry.second == but || base::marked(entry.second, true) == base::marked(entry.second, false);
    });
  };
  return is_clear({}) && (!scene.lesson || std::ranges::all_of(scene.lesson->pages, is_clear));
}

}  // namespace

void choose_controls(Session& session, std::vector<std::string>& controls) {
  constexpr std::string_view keys[]{"solver",  "tolerance", "iterations", "weight", "warm_start", "bend",
                                    "damping", "max_turn",  "soften",     "input",  "joints",     "script"};
  const auto chain = choose_chain(session);
  if (!chain) return;
  scene::Chain& own = session.scene().world.chains[*chain];
  for (const std::string_view key : keys) {
    const scene::Field field = scene::find_field(scene::field_of(own), key);
    const std::string path = fmt::format("chains.{}.{}", own.name, key);
    bool offered = std::ranges::count(controls, path) > 0;
    if (!field.relevant || !checkbox(field.info.label, field.info.help, offered)) continue;
    std::erase(controls, path);
    if (offered) controls.push_back(path);
  }
}

void edit_authored(Session& session, std::string_view name, std::string& text, int lines) {
  scene::Scene& scene = session.scene();
  checked_input(name, text, lines, [&](const std::string& typed) {
    scene::Scene trial{.world = scene.world, .maths = scene.maths};
    trial.maths |= !base::doubtful_formula(typed).empty() && has_no_plain_dollars(scene, text);
    lesson::check_text(trial, name, typed);
    scene.maths = trial.maths;
  });
}

void edit_page(Session& session) {
  scene::Lesson& course = *session.scene().lesson;
  scene::Page& page = course.pages[course.page - 1];
  const Scope scope("page");
  label("Lesson", "The title of the whole lesson.");
  text_input("Lesson", session.scene().title);
  label("Title", "The page's heading.");
  edit_authored(session, "Title", page.title);
  hint("Text. **Bold**, $\\theta$ and {arm.error} work in all of these.");
  edit_authored(session, "Text", page.text, 7);
  label("Try it", "Something for the student to do.");
  edit_authored(session, "Try it", page.task);
  hint("Speaker notes");
  edit_authored(session, "Speaker notes", page.speaker_notes, 2);
  if (disclosure("Controls", "The controls that the page offers.")) choose_controls(session, page.controls);
  if (button("Keep what is on screen as this page", "The page will open with the scene as it is now.",
             {.width = room(), .chosen = true})) {
    lesson::keep_as_page(session.scene());
    notify(session, "The page now opens as it stands.");
  }
  const double width = share_of_line(3);
  if (button("Add a page", "A new page after this one, showing what is on screen.", {.width = width}))
    return lesson::add_page(session.scene());
  same_line();
  if (button("Remove", "Removes this page. Undo brings it back.",
             {.width = width, .enabled = course.pages.size() > 1})) {
    course.pages.erase(course.pages.begin() + course.page - 1);
    return lesson::turn_page(session.scene(), std::max(1, course.page - 1));
  }
  same_line();
  if (button("Done", "Shows the page as a student sees it.", {.width = width}))
    session.open.authoring = false;
  rule();
}

}  // namespace ui
