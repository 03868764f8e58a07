#include "app/web_pages.hpp"

#include <algorithm>

#include "app/stills.hpp"
#include "assets.hpp"
#include "base/checksum.hpp"
#include "base/markup.hpp"
#include "edit/controls.hpp"
#include "lesson/pages.hpp"
#include "os/encodings.hpp"
#include "os/platform.hpp"
#include "play/quantities.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"
#include "scene/xml.hpp"
#include "store/files.hpp"
#include "web/html.hpp"
#include "web/rig_json.hpp"

namespace app {
namespace {

using scene::escape_xml;

/// In JSON, "<" can stand only in a string. Escaped, it can end neither the element nor a comment.
std::string carried(std::string_view name, std::string_view json,
                    std::string_view type = "application/json") {
  std::string text;
  for (const char letter : json)
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  return fmt::format("<script type=\"{}\" data-{}>{}</script>\n", type, name, text);
}

/// The first picture, and the words that go with it.
std::string stand_in(scene::Scene scene) {
  scene.show.skeleton |= scene.show.mesh;
  scene.show.mesh = scene.figure.ui = false;
  scene.figure.theme = scene::ThemeName::automatic;
  scene.style.font_bytes.reset();
  picture::FrameSequence sequence(scene);
  sequence.wind(0);
  const std::string svg = svg_of(sequence, "");
  const scene::Page* page = lesson::open_page(scene);
  return svg.substr(svg.find("<svg")) +
         web::element("p", "text",
                      page ? web::to_html(play::live_text(page->text, scene, sequence.shot().frame))
                           : escape_xml(scene.about));
}

/// Those that a reader sees.
std::vector<std::string> controls_of(const scene::Scene& shown) {
  const scene::Page* page = lesson::open_page(shown);
  return page ? page->controls : edit::offered_controls(shown);
}

/// Those that any page plays.
std::vector<std::string> clips_of(const scene::Scene& written) {
  std::vector<std::string> clips;
  for (int page = 1; page <= (written.lesson ? std::ssize(written.lesson->pages) : 1); ++page) {
    scene::Scene shown = written.lesson ? lesson::shown_of(written, page) : written;
    if (!shown.world.rig) continue;
    clips.push_back(shown.world.rig->clip);
    const auto track = track_for(shown, "rig.clip");
    for (const auto& key : track ? shown.world.tracks[*track].keys : base::Track<scene::Value>())
      read_json(scene::Field{{}, &clips.emplace_back()}, key.value.json);
  }
  return clips;
}

/// How much of its clips the page needs. Feet are planted by looking at a whole clip.
double seconds_played(const scene::Scene& written) {
  double seconds = 0;
  for (int page = 1; page <= (written.lesson ? std::ssize(written.lesson->pages) : 1); ++page) {
    const scene::Scene shown = written.lesson ? lesson::shown_of(written, page) : written;
    const scene::World& world = shown.world;
    const std::vector<std::string> controls = controls_of(shown);
    const bool may_change =
        shown.sweep || is_keyed(world, "rig") || std::ranges::any_of(controls, [](const std::string& path) {
          return path == "duration" || scene::is_within(path, "rig") || scene::is_within(path, "ground");
        });
    if (may_change || !world.ground.empty() || (world.rig && world.rig->travel)) return HUGE_VAL;
    seconds = std::max(seconds, world.duration);
  }
  return seconds;
}

/// Takes out what the author has hidden and no reader can bring into view.
void drop_hidden(scene::Scene& written) {
  const auto drop = [](scene::Scene& scene) {
    const std::vector<std::string> controls = controls_of(scene);
    const auto offered = [&](std::string_view path) {
      return std::ranges::any_of(controls,
                                 [&](const std::string& control) { return scene::is_within(path, control); });
    };
    if (!scene.show.notes && !offered("show.notes") && !is_keyed(scene.world, "show"))
      set_throughout(scene, "notes", "[]");
    for (std::size_t i = 0; i < scene.world.chains.size(); ++i) {
      scene::Chain& chain = scene.world.chains[i];
      if (!is_scripted(chain.tuning) && !may_become_scripted(scene.world) &&
          !offered(fmt::format("chains.{}.solver", chain.name)) &&
          !offered(fmt::format("chains.{}.solver", i)))
        chain.tuning.script.reset();
    }
    if (scene::Page* page = lesson::open_page(scene)) page->speaker_notes.clear();
  };
  // A page that needs what the base loses gets it as a change of its own.
  lesson::change_every_page(written, drop);
}

/// None for a scene that hides them, and has no page or control that could show them.
std::vector<std::size_t> meshes_of(const scene::Scene& scene) {
  const bool may_show = scene.show.mesh || scene.lesson || scene.controls || is_keyed(scene.world, "show");
  return may_show ? scene::shown_meshes(*scene.world.rig) : std::vector<std::size_t>();
}

}  // namespace

std::string_view player_script() {
  const auto found = assets::files().find("iklab.js");
  if (found == assets::files().end()) base::fail("this build has no web player; run scripts/web to add it");
  return found->second;
}

std::string html_document(std::string_view title, std::string_view body, std::string_view script) {
  return base::with_checksum(fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"generator\" content=\"iklab\" data-checksum=\"{}\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" "
      "href=\"data:,\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n{}{}\n</html>\n",
      base::blank_checksum, escape_xml(title), assets::files().at("site.css"), body, script));
}

std::string figure_element(scene::Scene scene, std::string_view attributes, std::vector<std::string>& notes) {
  const scene::Scene shown = store::shown_of(scene);
  std::string inside = stand_in(shown);
  const os::Path here = os::whole_path("page.html");
  // A page names its rig and its font as files beside it, and tells nothing of the author's folders.
  const auto beside = [&](std::string& file) {
    file = os::to_text(here.parent_path() / os::to_path(file).filename());
  };
  if (auto& rig = scene.world.rig) {
    if (rig->file != scene::builtin_rig || !rig->clip_file.empty()) {
      inside += carried("rig",
                        web::write_rig(*rig->data, clips_of(scene), meshes_of(scene), seconds_played(scene)));
      if (rig->file == scene::builtin_rig) rig->file = "character";
      beside(rig->file);
      rig->clip_file.clear();
    }
  }
  if (scene.style.font_bytes) {
    inside += carried("font", os::base64(*scene.style.font_bytes), "text/plain");
    beside(scene.style.font);
  }
  drop_hidden(scene);
  for (const std::string& path : edit::offered_controls(shown)) {
    if (!edit::has_field(shown, path))
      notes.push_back(
          fmt::format("controls: {} is no field of this scene, so the page leaves it out.", path));
  }
  return fmt::format("<iklab-figure linked{}>\n{}{}</iklab-figure>\n", attributes, inside,
                     carried("scene", store::scene_text(scene, here)));
}

std::string web_page(const scene::Scene& written, std::string_view theme, std::vector<std::string>& notes) {
  const std::string script = fmt::format("<script>\n{}</script>", player_script());
  const std::string title = written.title.empty() ? "iklab figure" : written.title;
  const std::string figure = figure_element(
      written, theme == "light" || theme == "dark" ? fmt::format(R"( theme="{}")", theme) : "", notes);
  return html_document(title,
                       fmt::format("<header>{}</header>\n<main>\n{}</main>\n",
                                   web::element("h1", "title", escape_xml(written.title)), figure),
                       script);
}

}  // namespace app
