// iklab site: a web page for each scene, and their contents.

#include <algorithm>
#include <cctype>
#include <set>

#include "app/commands.hpp"
#include "app/meter.hpp"
#include "app/outputs.hpp"
#include "app/stills.hpp"
#include "app/web_pages.hpp"
#include "base/checksum.hpp"
#include "base/markup.hpp"
#include "base/text.hpp"
#include "lesson/exercises.hpp"
#include "lesson/texts.hpp"
#include "scene/xml.hpp"
#include "store/files.hpp"
#include "web/html.hpp"

namespace app {
namespace {

using scene::escape_xml;

constexpr std::string_view player_tag = R"(<script src="iklab.js"></script>)";
constexpr std::string_view entry_link = R"(<h3><a href=")";

struct SitePage {
  std::string source;
  std::string stem;  ///< Of its files.
  scene::Scene scene;

  std::string file() const { return stem + ".html"; }
  std::string title() const { return scene.title.empty() ? stem : scene.title; }
  std::string part() const {
    return !scene.lesson ? "Scenes" : scene.lesson->part.empty() ? "Lessons" : scene.lesson->part;
  }
};

/// A name that is safe in an address, and that differs from the others on any file system.
std::string free_stem(const std::string& source, const std::vector<SitePage>& pages) {
  std::string stem = base::lower(base::valid_utf8(os::to_text(os::to_path(source).stem())));
  std::ranges::replace_if(
      stem, [](unsigned char byte) { return byte < 128 && std::isalnum(byte) == 0; }, '-');
  std::string name = stem;
  for (int number = 2; name == "index" || std::ranges::count(pages, name, &SitePage::stem) > 0; ++number)
    name = fmt::format("{}-{}", stem, number);
  return name;
}

/// The first page's scene, with no words.
std::string thumbnail(scene::Scene shown) {
  shown.figure = {.width = 480, .height = 270, .theme = scene::ThemeName::automatic};
  shown.style.font_bytes.reset();
  shown.style.text_size = 22;
  shown.sweep.reset();
  shown.map.reset();
  scene::Show& show = shown.show;
  show.titles = show.notes = show.matrix = show.explanation = show.joint_numbers = show.readouts =
      show.multiples = false;
  picture::FrameSequence sequence(shown);
  sequence.wind(0);
  return base::with_checksum(fmt::format("{}<!-- {} -->\n", svg_of(sequence, ""), base::blank_checksum));
}

std::string contents_entry(const SitePage& page) {
  const auto& lesson = page.scene.lesson;
  std::string items;
  for (std::size_t i = 0; lesson && i < lesson->pages.size(); ++i) {
    const scene::Page& own = lesson->pages[i];
    items += fmt::format(R"(<li><a href="{}#page={}">{}</a>)", page.file(), i + 1,
                         own.title.empty() ? fmt::format("Page {}", i + 1)
                                           : web::to_html(base::marked(own.title, page.scene.maths)));
    if (own.exercise)
      items += fmt::format(R"( <small data-iklab-ask="{}">exercise</small>)",
                           escape_xml(lesson::id_of(*own.exercise)));
    items += "</li>\n";
  }
  return fmt::format(
      R"(<div{0}><a href="{1}.html" tabindex="-1" aria-hidden="true"><img src="{1}.svg" alt="" width="480" height="270" loading="lazy"></a>{2}{1}.html">{3}</a></h3><small>{4}</small>{5}</div>)"
      "\n",
      lesson ? fmt::format(R"( data-iklab-lesson="{}")", escape_xml(lesson::id_of(page.scene))) : "",
      page.stem, entry_link, escape_xml(page.title()), escape_xml(page.scene.about),
      web::element("ol", "pages", items));
}

std::string contents(const std::vector<SitePage>& pages, std::string_view title) {
  std::string body = fmt::format("<h1>{}</h1>\n", escape_xml(title));
  if (const auto first =
          std::ranges::find_if(pages, [](const SitePage& page) { return page.scene.lesson.has_value(); });
      first != pages.end())
    body += fmt::format(
        R"(<p><a id="iklab-continue" href="{}">Start</a></p><p><small id="iklab-count"></small></p>)",
        first->file());
  std::set<std::string> parts;
  for (const SitePage& first : pages) {
    if (!parts.insert(first.part()).second) continue;
    std::string entries;
    for (const SitePage& page : pages) entries += page.part() == first.part() ? contents_entry(page) : "";
    body +=
        fmt::format("<h2>{}</h2>\n{}\n", escape_xml(first.part()), web::element("div", "entries", entries));
  }
  return html_document(title, web::element("main", "contents", body), player_tag);
}

/// The page that the lesson names as its next or, failing that, the next lesson given, or the contents.
std::string next_of(const std::vector<SitePage>& pages, std::size_t index, std::vector<std::string>& notes) {
  const auto name_of = [](const std::string& source) {
    return store::is_built_in(source) ? store::built_in_name(source)
                                      : os::to_text(os::to_path(source).filename());
  };
  const std::string& wanted = pages[index].scene.lesson->next;
  for (const SitePage& page : pages) {
    if (name_of(page.source) == name_of(wanted)) return page.file();
  }
  std::string next =
      index + 1 < pages.size() && pages[index + 1].scene.lesson ? pages[index + 1].file() : "index.html";
  if (!wanted.empty())
    notes.push_back(
        fmt::format("its next lesson, {}, is not in this site, so its last page leads to {}.", wanted, next));
  return next;
}

/// A built-in lesson's id has the number that it was first published under. That address leads on to it.
std::optional<std::pair<std::string, std::string>> forwarding_page(const SitePage& page) {
  const std::string id = page.scene.lesson ? page.scene.lesson->id : "";
  const auto number = base::to_number(id.substr(0, id.find('.')));
  if (!number) return std::nullopt;
  const std::string file =
      fmt::format("lesson-{:02}{}", *number, page.file().substr(std::string_view("lesson-00").size()));
  if (file == page.file()) return std::nullopt;
  return std::pair(
      file, html_document(page.title(),
                          fmt::format(R"(<a href="{}">{}</a>)", page.file(), escape_xml(page.title())),
                          "<script>location.replace(document.links[0].href + location.hash)</script>"));
}

/// The pages that the folder's contents list, and that the new ones will not.
std::vector<std::string> dropped_pages(const os::Path& index,
                                       const std::vector<std::pair<std::string, std::string>>& files) {
  std::error_code ignored;
  const std::string old = std::filesystem::is_regular_file(index, ignored) ? os::read_file(index, 64) : "";
  std::vector<std::string> dropped;
  for (std::size_t at = old.find(entry_link); at != std::string::npos; at = old.find(entry_link, at)) {
    at += entry_link.size();
    std::string file = old.substr(at, old.find('"', at) - at);
    if (std::ranges::none_of(files, [&](const auto& entry) { return entry.first == file; }))
      dropped.push_back(std::move(file));
  }
  return dropped;
}

}  // namespace

void write_site(const Options& options) {
  std::vector<std::pair<std::string, std::string>> files{
      {"iklab.js", base::with_checksum(fmt::format("// {}\n{}", base::blank_checksum, player_script()))}};
  std::vector<std::string> sources = options.scenes;
  for (const bool lessons : {true, false}) {
    for (const store::BuiltIn& entry : store::built_ins()) {
      if (options.scenes.empty() && entry.lesson == lessons) sources.push_back(entry.name);
    }
  }
  std::vector<SitePage> pages;
  pages.reserve(sources.size());
  for (const std::string& source : sources)
    pages.push_back({source, free_stem(source, pages), store::open_written(source)});
  Meter meter;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const SitePage& page = pages[i];
    meter.show(fmt::format("Page {} of {}", i + 1, pages.size()));
    const scene::Scene shown = store::shown_of(page.scene);
    std::vector<std::string> notes = lesson::warnings_of(shown);
    const std::string next = shown.lesson ? fmt::format(R"( next="{}")", next_of(pages, i, notes)) : "";
    const std::string body =
        fmt::format("<header><h1>{}</h1><a href=\"index.html\">Contents</a></header>\n<main>\n{}</main>\n",
                    escape_xml(page.title()), figure_element(page.scene, next, notes));
    if (!notes.empty()) meter.wipe();
    for (const std::string& note : notes) fmt::print(stderr, "iklab: {}: {}\n", page.source, note);
    files.emplace_back(page.file(), html_document(page.title(), body, player_tag));
    files.emplace_back(page.stem + ".svg", thumbnail(shown));
    if (const auto forwarding = options.scenes.empty() ? forwarding_page(page) : std::nullopt)
      files.push_back(*forwarding);
  }
  files.emplace_back("index.html", contents(pages, options.title));
  meter.wipe();

  const os::Path folder = os::to_path(options.output);
  for (const auto& [name, text] : files) {
    if (!options.force) refuse_to_replace_work(folder / os::to_path(name), text);
  }
  for (const std::string& file : dropped_pages(folder / "index.html", files))
    fmt::print(stderr,
               "iklab: {} is still in the folder, but no longer in the contents. Name its scene too to keep "
               "it there.\n",
               file);
  std::filesystem::create_directories(folder);
  for (const auto& [name, text] : files) os::write_file(folder / os::to_path(name), text);
}

}  // namespace app
