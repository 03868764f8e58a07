#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "edit/documents.hpp"
#include "os/platform.hpp"
#include "rig/import/import.hpp"
#include "store/files.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

namespace fs = std::filesystem;

struct Listed {
  bool file = false;
  std::string name;
};

struct Browser {
  os::Path folder;
  std::vector<Listed> entries;
  std::string problem;
  std::string name;
} browser;

void enter(const os::Path& folder, Dialog purpose) {
  std::error_code error;
  browser.folder = os::real_path(folder);
  browser.entries.clear();
  for (fs::directory_iterator item(browser.folder, error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    std::error_code unreadable;
    const Listed entry{!item->is_directory(unreadable), os::to_text(item->path().filename())};
    const std::string extension = os::extension(item->path());
    const bool opens =
        purpose == Dialog::bake
            ? extension == ".glb" || extension == ".vrm"
            : extension == ".json" ||
                  (purpose == Dialog::open &&
                   (store::is_image(item->path()) || extension == ".lua" || rig::is_rig_file(item->path())));
    if (!entry.name.starts_with('.') && (!entry.file || opens)) browser.entries.push_back(entry);
  }
  browser.problem = error ? error.message() : "";
  std::ranges::sort(browser.entries, {},
                    [](const Listed& entry) { return std::pair(entry.file, base::lower(entry.name)); });
  if (os::real_path("..", browser.folder) != browser.folder) {
    browser.entries.insert(browser.entries.begin(), {false, ".."});
  } else {
    for (const std::string& drive : os::drives()) browser.entries.push_back({false, drive});
  }
}

void write_to(Session& session, const os::Path& path, const std::function<void(Session&)>& write) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return write(session);
  ask(session,
      {"Replace the file?", os::to_text(path) + " exists already.", {{"Replace", write}, {"Cancel"}}});
}

void accept(Session& session, Dialog purpose, os::Path path) {
  if (purpose == Dialog::open) return open_source(session, os::to_text(path));
  if (purpose == Dialog::save) {
    if (os::extension(path) != ".json") path += ".json";
    return write_to(session, path, [path](Session& s) { save_as(s, os::to_text(path)); });
  }
  if (os::extension(path) != ".glb" && os::extension(path) != ".vrm") path += ".glb";
  session.open.baking.file = os::to_text(path);
  write_to(session, path, [](Session& s) { s.open.bake_asked = true; });
}

}  // namespace

void file_browser(Session& session, Dialog purpose, bool just_opened) {
  const bool saving = purpose == Dialog::save;
  const bool baking = purpose == Dialog::bake;
  const Scope scope("browser");
  if (just_opened) {
    const os::Path source = os::to_path(session.open.document.source());
    enter(source.has_parent_path() ? source.parent_path()
          : browser.folder.empty() ? "."
                                   : browser.folder,
          purpose);
    browser.name = saving   ? os::to_text(source.stem())
                   : baking ? os::to_text(source.stem()) + "-baked.glb"
                            : "";
  }
  text(saving   ? "Save the scene"
       : baking ? "Bake the motion to a clip"
                : "Open a scene, an image of one, or a rig",
       theme().text, Type::heading);
  hint(os::to_text(browser.folder) + (browser.problem.empty() ? "" : ": " + browser.problem));

  bool confirmed = false;
  std::optional<os::Path> next_folder;
  begin_scroll("files", {0, std::min(300.0, ImGui::GetIO().DisplaySize.y - (baking ? 330.0 : 260.0))});
  for (const Listed& entry : browser.entries) {
    if (!list_row(entry.name, entry.name == browser.name, entry.file ? "" : "folder")) continue;
    if (!entry.file) next_folder = os::whole_path(os::to_path(entry.name), browser.folder);
    confirmed = entry.file && std::exchange(browser.name, entry.name) == entry.name;
  }
  ImGui::EndChild();

  if (just_opened) ImGui::SetKeyboardFocusHere();
  text_input("Name", browser.name, true, "A file name, or a whole path");
  if (baking) text_input("Clip", session.open.baking.clip, true, "The clip's name, if you want to choose it");
  if (baking && session.scene().world.rig)
    checkbox("Leave the travel out",
             "The character stays where it began, for a game to move. Otherwise its travel is root motion.",
             session.open.baking.in_place);
  confirmed |= std::exchange(session.enter_pressed, false);
  const double width = share_of_line(4);
  confirmed |= button(saving   ? "Save"
                      : baking ? "Bake"
                               : "Open",
                      "", {.width = width, .chosen = true, .enabled = !browser.name.empty()});
  same_line();
  if (button("Cancel", "", {.width = width})) dismiss(session);

  // Windows' "Copy as path" puts quotes round it.
  const bool quoted = browser.name.size() > 2 && browser.name.starts_with('"') && browser.name.ends_with('"');
  const os::Path path = os::whole_path(
      os::to_path(quoted ? browser.name.substr(1, browser.name.size() - 2) : browser.name), browser.folder);
  if (std::error_code ignored; confirmed && fs::is_directory(path, ignored)) {
    next_folder = path;
    browser.name.clear();
  } else if (confirmed) {
    session.dialog = Dialog::none;
    accept(session, purpose, path);
  }
  if (next_folder) enter(*next_folder, purpose);
}

}  // namespace ui
