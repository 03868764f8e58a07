// A chain's settings for an engine, with what their replay showed.

#include <fmt/format.h>
#include <imgui.h>

#include "bake/project.hpp"
#include "scene/engines.hpp"
#include "ui/capture_path.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// The chain's own engine, or else the one that is picked here.
const exporter::EngineInfo& choose_engine(Session& session, const scene::Chain& chain) {
  std::vector<std::string> titles;
  for (const exporter::EngineInfo& engine : exporter::engines()) {
    if (engine.variant == chain.tuning.variant) return engine;
    titles.emplace_back(engine.title);
  }
  label("Export for", "Whose names and units to use.");
  if (const auto picked = dropdown("Export for", titles, info_of(session.export_engine).title))
    session.export_engine = exporter::engines()[*picked].engine;
  return info_of(session.export_engine);
}

/// Without the marks that make them comments.
std::string plain_lines(std::string_view comments) {
  std::string text;
  while (!comments.empty()) {
    const std::size_t end = comments.find('\n') + 1;
    const std::string_view line = comments.substr(0, end);
    text += line.substr(line.find(' ') + 1);
    comments.remove_prefix(end);
  }
  text.pop_back();
  return text;
}

}  // namespace

void export_section(Session& session, const scene::Chain& chain) {
  const exporter::EngineInfo& info = choose_engine(session, chain);
  const exporter::Engine engine = info.engine;
  if (session.scene().world.chains.size() > 1)
    checkbox("Every chain, as one script", "The whole set-up, in the order that it must run.",
             session.exports_all);
  session.open.export_wanted = engine;
  const auto& asked = session.open.evaluator.exporting;
  const bool ready = session.open.exported && asked->engine == engine &&
                     asked->chain == (session.exports_all ? "" : chain.name);
  const double width = share_of_line(info.has_project ? 2 : 1);
  if (button("Copy the code", "Puts it on the clipboard, with a list of what does not carry over.",
             {.width = width, .enabled = ready && !session.open.exported->code.empty()})) {
    ImGui::SetClipboardText(session.open.exported->text().c_str());
    notify(session, fmt::format("Copied the code for {}.", info.title));
  }
  if (info.has_project) {
    same_line();
    if (button("Write a project",
               "A folder, beside your captures, that plays this chain with the engine's own solver.",
               {.width = width, .enabled = ready && session.open.exported->replayed})) {
      attempt(session, [&] {
        const os::Path folder = capture_path(session, fmt::format("-{}", info.name));
        bake::write_project(engine, *session.open.exported, folder);
        notify(session, "Wrote " + os::to_text(folder));
      });
    }
  }
  if (ready && session.open.exported->code.empty()) return hint(plain_lines(session.open.exported->verdict));
  if (!disclosure("The code, and what carries over", "What is copied, with the result of replaying it."))
    return;
  if (!ready) return hint("Replaying the timeline…");
  constexpr std::size_t longest_preview = 3000;
  const auto preview = [](const std::string& lines) {
    return lines.size() > longest_preview ? lines.substr(0, lines.rfind('\n', longest_preview)) : lines;
  };
  box({{preview(plain_lines(session.open.exported->verdict)), theme().text, Type::small}});
  box({{preview(session.open.exported->code), theme().muted, Type::small}});
}

}  // namespace ui
