#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "base/error.hpp"
#include "edit/commands.hpp"
#include "lesson/pages.hpp"
#include "play/readout.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// The chain that a path such as "chains.arm.weight" goes into, and the rest of the path.
std::optional<std::pair<std::size_t, std::string_view>> into_chain(const scene::World& world,
                                                                   std::string_view path) {
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    for (const std::string& name : {world.chains[i].name, std::to_string(i)}) {
      if (const std::string start = "chains." + name + '.'; path.starts_with(start))
        return std::pair(i, path.substr(start.size()));
    }
  }
  return std::nullopt;
}

void page_controls(Session& session, const std::vector<std::string>& paths) {
  std::optional<std::size_t> last_chain;
  for (const std::string& path : paths) {
    // The student may have edited the scene so that the path leads nowhere, and looking must not create it.
    scene::Scene trial = session.scene();
    try {
      scene::find_field(scene::field_of(trial), path);
    } catch (const base::Error&) {
      continue;
    }
    if (trial != session.scene()) continue;
    const auto inside = into_chain(session.scene().world, path);
    const Scope scope(inside ? session.scene().world.chains[inside->first].name : "scene");
    if (inside && last_chain != inside->first) chain_status(session, *(last_chain = inside->first));
    if (inside) {
      // A lesson that offers the joints means their spacing, not their coordinates.
      edit_chain(session, inside->first, inside->second == "joints" ? "lengths" : inside->second);
    } else if (path == "map") {
      edit_map(session, false);
    } else {
      edit_field(session, path);
    }
  }
}

}  // namespace

void lesson_tab(Session& session) {
  const scene::Page page = *lesson::open_page(session.scene());
  const auto live = [&](const std::string& words) {
    return session.open.shot ? play::fill_in(words, session.open.shot->frame) : words;
  };
  const Scope scope("lesson");
  paragraph(session.scene().title, theme().accent, Type::small);
  paragraph(page.title, theme().text, Type::heading);
  gap(1);
  paragraph(live(page.text), theme().text, Type::prose);

  // Live numbers rewrap the text. What follows keeps the lowest place that it has had, so that it holds
  // still.
  ImGuiStorage* storage = ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID(fmt::format("{} {}", room(), page.text).c_str());
  storage->SetFloat(key, std::max(storage->GetFloat(key), ImGui::GetCursorPosY()));
  ImGui::SetCursorPosY(storage->GetFloat(key));
  gap(2);
  if (!page.task.empty()) box({{"Try it", theme().target, Type::bold}, {live(page.task), theme().text}});
  gap(2);
  page_controls(session, page.controls);
}

void lesson_navigation(Session& session) {
  const scene::Lesson& lesson = *session.scene().lesson;
  const auto pages = static_cast<int>(lesson.pages.size());
  const bool moves_left =
      session.scene().view.step && session.open.page_moves < lesson.pages[lesson.page - 1].moves;
  const bool last = lesson.page == pages && !moves_left;
  const double width = share_of_line(3);
  const bool back = button("Back", "The previous page. (PageUp)",
                           {.width = width, .enabled = lesson.page > 1 || session.open.page_moves > 0});
  same_line();
  button(fmt::format("{} of {}", lesson.page, pages), "", {.width = width, .enabled = false, .flat = true});
  same_line();
  const bool next = button(
      moves_left                     ? "Next move"
      : last && !lesson.next.empty() ? "Next lesson"
                                     : "Next",
      "Go on. (PageDown)",
      {.width = width, .chosen = !last || !lesson.next.empty(), .enabled = !last || !lesson.next.empty()});
  if (back || next) go_on(session, next ? 1 : -1);
}

}  // namespace ui
