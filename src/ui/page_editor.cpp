// Writing a lesson's page in the window.

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "base/markup.hpp"
#include "edit/authoring.hpp"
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

void page_changes(Session& session) {
  constexpr double button_width = 92;
  const scene::Scene written = session.open.document.written();
  const scene::Patch& changes = lesson::open_page(written)->set;
  if (changes.empty()) hint("Nothing yet. Whatever you change in the scene belongs to this page.");
  for (const auto& change : changes) {
    const Scope scope(change.first);
    if (button("Every page", fmt::format("Gives every page this value: {:.200}", change.second),
               {.width = button_width}))
      after_panel(session, [change](Session& s) { apply_to_every_page(s, {change}); });
    same_line();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
    paragraph(change.first, theme().muted, Type::small);
  }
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
  if (disclosure("What this page changes", "How it differs from the scene that every page starts from.",
                 true))
    page_changes(session);
  if (button("Open the page at this moment", "With the time, the pause and the stepper as they are now.",
             {.width = room()})) {
    after_panel(session, [](Session& s) {
      s.open.document.keep_moment();
      notify(s, "The page now opens as it stands.");
    });
  }
  const double width = share_of_line(3);
  if (button("Add a page", "A new page after this one, showing what is on screen.", {.width = width}))
    after_panel(session, edit::add_page);
  same_line();
  if (button("Remove", "Removes this page. Undo brings it back.",
             {.width = width, .enabled = course.pages.size() > 1}))
    after_panel(session, edit::remove_page);
  same_line();
  if (button("Done", "Shows the page as a student sees it.", {.width = width}))
    after_panel(session, [](Session& s) { s.open.document.set_authoring(false); });
  rule();
}

}  // namespace ui
