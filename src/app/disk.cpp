#include "app/disk.hpp"

#include <SDL.h>

#include "bake/bake.hpp"
#include "base/error.hpp"
#include "os/platform.hpp"
#include "rig/import/import.hpp"
#include "store/files.hpp"
#include "store/scripts.hpp"

namespace app {
namespace {

base::Job<std::string> bake_to(scene::World world, edit::BakeRequest request, base::Stop stop) {
  const os::Path path = os::to_path(request.file);
  bake::check_destination(world, path);
  const std::string bytes = co_await bake::bake(
      world, request.clip, request.in_place ? bake::Travel::left_out : bake::Travel::root_motion, stop);
  if (!stop.requested()) os::write_file(path, bytes);
  co_return os::to_text(path);
}

std::string open_manual() {
  const std::unique_ptr<char, void (*)(void*)> program(SDL_GetBasePath(), SDL_free);
  // Beside the program in the zip, where it is installed, and in a checkout.
  for (const char* folder : {".", "../share/doc/iklab", ".."}) {
    const os::Path readme =
        (os::to_path(program ? program.get() : "") / folder / "README.md").lexically_normal();
    if (!std::filesystem::exists(readme.parent_path() / "docs" / "window.md")) continue;
    SDL_OpenURL(os::to_text(readme).c_str());
    return "The manual begins at " + os::to_text(readme);
  }
  base::fail("The manual was not installed with the program. It is the folder docs of iklab's source.");
}

}  // namespace

edit::Storage disk() {
  namespace fs = std::filesystem;
  return {.open = [](const std::string& source) { return store::open_written(source); },
          .save =
              [](const scene::Scene& scene, const std::string& file) {
                const os::Path path = os::to_path(file);
                const std::string text = store::scene_text(scene, path);
                const std::optional<os::Path> copy = store::keep_comments(path);
                os::write_file(path, text);
                return "Saved " + os::to_text(os::whole_path(path)) +
                       (copy
                            ? "\nIts earlier text, with your comments, is in " + os::to_text(copy->filename())
                            : "");
              },
          .is_built_in = store::is_built_in,
          .is_scene_file = store::is_scene_file,
          .linked =
              [](const std::string& source, const std::string& name) {
                if (store::is_built_in(name)) return name;
                const os::Path real = os::whole_path(os::to_path(name), os::real_folder(os::to_path(source)));
                // iklab 1.0 looked beside a link to the lesson.
                std::error_code ignored;
                return os::to_text(
                    fs::exists(real, ignored) ? real : os::to_path(source).parent_path() / os::to_path(name));
              },
          .stamp = [](const std::string& source) -> edit::Stamp {
            std::error_code gone;
            const auto written = fs::last_write_time(os::to_path(source), gone);
            return gone || !store::is_scene_file(source) ? 0 : written.time_since_epoch().count();
          },
          .read_script = [](const std::string& name) { return store::read_script(name); },
          .open_manual = open_manual,
          .is_rig_file = [](const std::string& source) { return rig::is_rig_file(os::to_path(source)); },
          .load_rig = store::load_rig,
          .bake = [](const edit::Session& session,
                     base::Stop stop) { return bake_to(session.scene().world, session.open.baking, stop); }};
}

}  // namespace app
