#include "store/scripts.hpp"

#include "base/error.hpp"
#include "lesson/pages.hpp"
#include "os/platform.hpp"
#include "scene/json.hpp"
#include "script/run.hpp"
#include "script/starters.hpp"

namespace store {

scene::ScriptFile read_script(const std::string& name, const os::Path& folder) {
  if (name.starts_with(script::starter_prefix)) return {"", script::starter_code(name)};
  const os::Path path = os::whole_path(os::to_path(name), folder);
  // A scene from a stranger must not be able to put just any file into an image.
  if (os::extension(path) != ".lua") base::fail("{}: a script's name must end in .lua", name);
  if (os::extension(os::real_path(path)) != ".lua")
    base::fail("{}: is a link to a file that is no .lua", name);
  const std::string bytes = os::read_file(path, 1);
  try {
    return {os::to_text(path), script::clean_code(bytes)};
  } catch (const base::Error& error) {
    base::fail("{}: {}", name, error.what());
  }
}

void read_scripts(scene::Scene& scene, const os::Path& folder) {
  const auto read_those_of = [&](const scene::World& world) {
    for (std::size_t i = 0; i < world.chains.size(); ++i) {
      const scene::Chain& chain = world.chains[i];
      for (const auto& script : {chain.tuning.script, chain.pinned ? chain.pinned->script : std::nullopt}) {
        if (!script || script->file.empty() || scene.script_files.contains(script->file)) continue;
        try {
          scene.script_files[script->file] = read_script(script->file, folder);
        } catch (const base::Error& error) {
          base::fail("chains.{}.script.file: {}", i, error.what());
        }
      }
    }
  };
  read_those_of(scene.world);
  for (int page = 1; scene.lesson && page <= std::ssize(scene.lesson->pages); ++page)
    read_those_of(lesson::shown_of(scene, page).world);
}

std::string place_scripts(std::string json, const scene::Scene& scene, const os::Path& destination,
                          bool carried) {
  // No string can hold these characters, since its quotes are escaped.
  constexpr std::string_view key = R"(file":)";
  for (std::size_t at = json.find(key); at != std::string::npos; at = json.find(key, at + key.size())) {
    const std::size_t value = json.find_first_not_of(' ', at + key.size());
    for (const auto& [name, file] : scene.script_files) {
      const std::string quoted = scene::quote(name);
      if (json.compare(value, quoted.size(), quoted) != 0 || (file.path.empty() && !carried)) continue;
      const std::string placed =
          carried ? R"(code": )" + scene::quote(file.text)
                  : R"(file": )" + scene::quote(os::path_from(destination, os::to_path(file.path)));
      json.replace(at, value + quoted.size() - at, placed);
      break;
    }
  }
  return json;
}

}  // namespace store
