// A scene as a web page, and iklab site.

#include "app/web_pages.hpp"

#include <algorithm>
#include <cctype>

#include "app/commands.hpp"
#include "app/meter.hpp"
#include "app/outputs.hpp"
#include "app/stills.hpp"
#include "assets.hpp"
#include "base/checksum.hpp"
#include "base/markup.hpp"
#include "edit/controls.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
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

constexpr std::string_view player_tag = R"(<script src="iklab.js"></script>)";

std::string_view player() {
  const auto found = assets::files().find("iklab.js");
  if (found == assets::files().end()) base::fail("this build has no web player; run scripts/web to add it");
  return found->second;
}

std::string document(std::string_view title, std::string_view body, std::string_view script) {
  return base::with_checksum(fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"generator\" content=\"iklab\" data-checksum=\"{}\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" "
      "href=\"data:,\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n{}{}\n</html>\n",
      base::blank_checksum, escape_xml(title), assets::files().at("site.css"), body, script));
}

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

/// Takes out what the author has hidden and no reader can bring into view.
void drop_hidden(scene::Scene& written) {
  const auto drop = [](scene::Scene& scene) {
    const scene::Page* page = lesson::open_page(scene);
    const std::vector<std::string> controls = page ? page->controls : edit::offered_controls(scene);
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
    if (page) lesson::open_page(scene)->speaker_notes.clear();
  };
  // A page that needs what the base loses gets it as a change of its own.
  lesson::change_every_page(written, drop);
}

/// None for a scene that hides them, and has no page or control that could show them.
std::vector<std::size_t> meshes_of(const scene::Scene& scene) {
  const bool may_show = scene.show.mesh || scene.lesson || scene.controls || is_keyed(scene.world, "show");
  return may_show ? scene::shown_meshes(*scene.world.rig) : std::vector<std::size_t>();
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
      inside += carried("rig", web::write_rig(*rig->data, clips_of(scene), meshes_of(scene)));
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

struct SitePage {
  std::string source;
  std::string file;
  scene::Scene scene;

  std::string title() const { return scene.title.empty() ? file.substr(0, file.rfind('.')) : scene.title; }
  std::string part() const {
    return !scene.lesson ? "Scenes" : scene.lesson->part.empty() ? "Lessons" : scene.lesson->part;
  }
};

/// A name that is safe in an address, and that differs from the others on any file system.
std::string free_name(const std::string& source, const std::vector<SitePage>& pages) {
  std::string stem = os::to_text(os::to_path(source).stem());
  for (char& letter : stem) {
    const auto byte = static_cast<unsigned char>(letter);
    letter = byte < 128 && std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : '-';
  }
  std::string name = stem + ".html";
  for (int number = 2; name == "index.html" || std::ranges::count(pages, name, &SitePage::file) > 0; ++number)
    name = fmt::format("{}-{}.html", stem, number);
  return name;
}

std::string contents_entry(const SitePage& page) {
  std::string items;
  for (std::size_t i = 0; page.scene.lesson && i < page.scene.lesson->pages.size(); ++i) {
    const scene::Page& own = page.scene.lesson->pages[i];
    items += fmt::format(R"(<li><a href="{}#page={}">{}</a>)", page.file, i + 1,
                         own.title.empty() ? fmt::format("Page {}", i + 1)
                                           : web::to_html(base::marked(own.title, page.scene.maths)));
    if (own.exercise)
      items += fmt::format(R"( <small data-iklab-lesson="{}" data-iklab-ask="{}">exercise</small>)",
                           escape_xml(page.scene.title), escape_xml(own.exercise->ask));
    items += "</li>\n";
  }
  return fmt::format("<div><h3><a href=\"{}\">{}</a></h3><small>{}</small>{}</div>\n", page.file,
                     escape_xml(page.title()), escape_xml(page.scene.about),
                     web::element("ol", "pages", items));
}

std::string contents(const std::vector<SitePage>& pages) {
  std::string body = "<h1>Inverse kinematics</h1>\n";
  std::vector<std::string> parts;
  for (const SitePage& first : pages) {
    if (std::ranges::count(parts, first.part()) > 0) continue;
    parts.push_back(first.part());
    std::string entries;
    for (const SitePage& page : pages) entries += page.part() == first.part() ? contents_entry(page) : "";
    body +=
        fmt::format("<h2>{}</h2>\n{}\n", escape_xml(first.part()), web::element("div", "entries", entries));
  }
  return document("Inverse kinematics", web::element("main", "contents", body), player_tag);
}

/// The page that the lesson names as its next or, failing that, the next one given.
std::string next_attribute(const std::vector<SitePage>& pages, std::size_t index) {
  const auto& lesson = pages[index].scene.lesson;
  auto next = std::ranges::find_if(pages, [&](const SitePage& page) {
    return lesson && os::to_path(page.source).filename() == os::to_path(lesson->next).filename();
  });
  if (next == pages.end() && index + 1 < pages.size() && pages[index + 1].scene.lesson)
    next = pages.begin() + static_cast<std::ptrdiff_t>(index) + 1;
  return lesson && next != pages.end() ? fmt::format(R"( next="{}")", next->file) : "";
}

}  // namespace

std::string web_page(const scene::Scene& written, std::string_view theme, std::vector<std::string>& notes) {
  const std::string script = fmt::format("<script>\n{}</script>", player());
  const std::string title = written.title.empty() ? "iklab figure" : written.title;
  const std::string figure = figure_element(
      written, theme == "light" || theme == "dark" ? fmt::format(R"( theme="{}")", theme) : "", notes);
  return document(title,
                  fmt::format("<header>{}</header>\n<main>\n{}</main>\n",
                              web::element("h1", "title", escape_xml(written.title)), figure),
                  script);
}

void write_site(const Options& options) {
  std::vector<std::pair<std::string, std::string>> files{
      {"iklab.js", base::with_checksum(fmt::format("// {}\n{}", base::blank_checksum, player()))}};
  std::vector<std::string> sources = options.scenes;
  for (const bool lessons : {true, false}) {
    for (const store::BuiltIn& entry : store::built_ins()) {
      if (options.scenes.empty() && entry.lesson == lessons) sources.push_back(entry.name);
    }
  }
  std::vector<SitePage> pages;
  pages.reserve(sources.size());
  for (const std::string& source : sources)
    pages.push_back({source, free_name(source, pages), store::open_written(source)});
  Meter meter;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    meter.show(fmt::format("Page {} of {}", i + 1, pages.size()));
    std::vector<std::string> notes = lesson::warnings_of(store::shown_of(pages[i].scene));
    const std::string figure = figure_element(pages[i].scene, next_attribute(pages, i), notes);
    if (!notes.empty()) meter.wipe();
    for (const std::string& note : notes) fmt::print(stderr, "iklab: {}: {}\n", pages[i].source, note);
    const std::string body =
        fmt::format("<header><h1>{}</h1><a href=\"index.html\">Contents</a></header>\n<main>\n{}</main>\n",
                    escape_xml(pages[i].title()), figure);
    files.emplace_back(pages[i].file, document(pages[i].title(), body, player_tag));
  }
  files.emplace_back("index.html", contents(pages));

  const os::Path folder = os::to_path(options.output);
  for (const auto& [name, text] : files) {
    if (!options.force) refuse_to_replace_work(folder / name, text);
  }
  std::filesystem::create_directories(folder);
  for (const auto& [name, text] : files) os::write_file(folder / name, text);
}

}  // namespace app
