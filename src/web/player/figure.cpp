#include "web/player/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/markup.hpp"
#include "edit/commands.hpp"
#include "edit/controls.hpp"
#include "edit/gestures.hpp"
#include "edit/lessons.hpp"
#include "edit/timeline.hpp"
#include "lesson/pages.hpp"
#include "lesson/stepping.hpp"
#include "play/readout.hpp"
#include "scene/xml.hpp"
#include "script/starters.hpp"
#include "web/html.hpp"

namespace web {
namespace {

using picture::Hotspot, picture::Vec2;
using Held = picture::Handle::Kind;

constexpr double patience = 0.008;    // Seconds that a frame waits for its solve,
constexpr double spare_time = 0.004;  // and gives to plots and grading.
constexpr double longest_step = 0.1;  // Seconds. A slower frame slows the playback.
constexpr double finger_radius = 22;  // CSS pixels.
constexpr std::size_t most_handles = 64;

edit::Storage no_files() {
  return {.is_built_in = [](const std::string&) { return false; },
          .stamp = [](const std::string&) { return edit::Stamp(); },
          .read_script =
              [](const std::string& file) {
                return scene::ScriptFile{"", script::starter_code(file)};
              }};
}

/// A reader moves what a scene is about. Making chains and placing notes are for its author.
bool is_for_authors(const Hotspot& spot) {
  return spot.handle.kind == Held::rig_joint || spot.handle.kind == Held::note;
}

bool has_button(const Hotspot& spot) {
  return spot.handle.kind == Held::landscape ||
         (spot.from == spot.to && spot.handle.kind != Held::chain && spot.handle.kind != Held::root &&
          spot.handle.kind != Held::column && spot.handle.kind != Held::orbit);
}

/// Clear buttons over what can be dragged. They take the keyboard's focus, and a finger on one does not
/// scroll the page.
std::string handles_html(const edit::Session& session, double scale) {
  std::string html;
  std::size_t count = 0;
  for (std::size_t i = 0; i < session.open.hotspots.size() && count < most_handles; ++i) {
    const Hotspot& spot = session.open.hotspots[i];
    if (!has_button(spot)) continue;
    ++count;
    const double margin = spot.from == spot.to ? std::max(finger_radius, spot.radius * scale) : 0;
    const picture::Rect box = picture::Rect{spot.from * scale, spot.to * scale}.inset(-margin);
    const auto& [kind, owner, part] = spot.handle;
    const auto& chains = session.scene().world.chains;
    const bool named =
        (kind == Held::target || kind == Held::pole || kind == Held::input_joint) && owner < chains.size();
    const std::string help = describe(session, spot.handle);
    html += fmt::format(
        R"(<button type="button" data-id="{}:{}:{}" aria-label="{}{} The arrow keys move it." style="left:{:.0f}px;top:{:.0f}px;width:{:.0f}px;height:{:.0f}px"></button>)",
        static_cast<int>(kind), owner, part,
        named ? scene::escape_xml(
                    base::plain_text(base::marked(title_of(chains[owner]), session.scene().maths))) +
                    ": "
              : "",
        scene::escape_xml(help.empty() ? "A handle." : help), box.low.x, box.low.y, box.size().x,
        box.size().y);
  }
  return html;
}

/// `next` is the address of the next lesson; empty if there is none.
std::string lesson_html(HtmlForm& form, edit::Session& session, std::string_view next) {
  const edit::Navigation navigation = navigation_of(session);
  form.add("<nav>");
  int direction = form.button(navigation.back) ? -1 : 0;
  form.add(element("span", "", navigation.place));
  if (navigation.leaves_lesson && !next.empty()) {
    form.add(fmt::format(R"(<a class="chosen" href="{}">Next lesson</a>)", scene::escape_xml(next)));
  } else if (form.button(navigation.next)) {
    direction = 1;
  }
  // The key makes each page's controls new ones, with nothing typed in them.
  form.add(fmt::format(R"(</nav><div data-id="Page {}">)", session.scene().lesson->page));
  lesson_page(form, session);
  if (direction != 0) go_on(session, direction);
  return form.finish() + "</div>";
}

/// A reader who grabs something takes over: from a take altogether, and from any other track that they touch.
void hand_over(edit::Session& session) {
  edit::Document& document = session.open.document;
  scene::Scene& scene = session.scene();
  if (!scene.pointer.empty() && (document.is_changed() || session.open.drag))
    return edit::drop_timeline(scene);
  for (const std::string& field : document.changed_keyed_fields())
    std::erase_if(scene.world.tracks, [&](const scene::FieldTrack& track) { return track.field == field; });
}

/// The numbers of a pointer's or a key's event, with zeros for any that are missing.
std::array<double, 5> numbers_in(const std::string& text) {
  std::array<double, 5> numbers{};
  char* at = const_cast<char*>(text.c_str());
  for (double& number : numbers) {
    const double value = std::strtod(at, &at);
    number = std::isfinite(value) ? value : 0;
    at += *at == ':';
  }
  return numbers;
}

}  // namespace

Figure::Figure(Opening opening)
    : opening_(std::move(opening)),
      written_(read_source(opening_.source)),
      session_(no_files(), written_, "") {
  session_.scene().view.paused |= opening_.reduced_motion;
}

void Figure::start_again() {
  if (written_.lesson) {
    restart_page(session_);
  } else {
    session_.open = open_document(session_, written_, "");
  }
  session_.scene().view.paused |= opening_.reduced_motion;
}

void Figure::follow(std::string_view link) {
  const scene::Scene linked = follow_link(written_, link);
  if (linked.lesson) turn_to(session_, linked.lesson->page);
  start_again();
  const scene::Scene authored = linked.lesson ? session_.open.document.authored_page() : linked;
  scene::Scene& scene = session_.scene();
  const scene::Scene before = std::exchange(scene, linked);
  for (const edit::StudentScript& own : edit::student_scripts(before)) {
    const auto script_in = [&](const scene::Scene& some) {
      const auto chain = scene::find_named(some.world.chains, own.chain);
      return chain ? some.world.chains[*chain].tuning.script : std::nullopt;
    };
    const std::optional<scene::Script> theirs = script_in(linked);
    if (!theirs) continue;
    const auto is_same = [&](const scene::Script& other) {
      return other.file == theirs->file && other.code == theirs->code;
    };
    if (is_same(*script_in(authored)) || is_same(*script_in(before))) {
      scene.world.chains[*scene::find_named(scene.world.chains, own.chain)].tuning.script = script_in(before);
    } else {
      session_.open.attempt.linked_code[own.chain] = theirs->text;
    }
  }
  scene.view.paused |= opening_.reduced_motion;
  session_.open.document.settle_quietly();  // So no record changes.
}

void Figure::take_records(std::span<const edit::Record> before, std::span<const edit::Record> changed) {
  edit::take_records(session_, before, changed);
}

picture::Theme Figure::theme() const {
  return picture::styled_theme(surroundings_.dark ? scene::ThemeName::dark : scene::ThemeName::light,
                               session_.scene().style);
}

scene::Scene Figure::framed() const {
  scene::Scene scene = session_.scene();
  scene::Figure& figure = scene.figure;
  figure.print_width.reset();
  if (figure.content == scene::Content::steps ||
      (figure.content == scene::Content::scene && scene.show.plots && !scene.world.chains.empty()))
    figure.content = scene.show.plots ? scene::Content::scene_and_plots : scene::Content::scene;
  const auto& shot = session_.open.shot;
  const auto chain = current_chain(session_);
  if (figure.content == scene::Content::scene_and_plots && figure.plots.empty() && shot && chain &&
      *chain < shot->frame.chains.size()) {
    // A lesson's words speak of the plots that a wide picture has.
    const auto usual = picture::usual_plots({800, 160}, shot->frame, shot->variations, {*chain});
    if (scene.lesson) figure.plots = usual;
    if (usual.empty()) figure.content = scene::Content::scene;
  }
  return scene;
}

picture::Projection Figure::projection_at(const Vec2& pointer) const {
  const scene::Scene scene = framed();
  return picture::scene_projection(scene, picture::scene_area(scene.figure, {{}, shown_.picture.size}),
                                   session_.open.drag ? session_.open.drag->pressed_at : pointer);
}

void Figure::point(const Event& event) {
  const auto numbers = numbers_in(event.value);
  const Vec2 at = Vec2{numbers[0], numbers[1]} / shown_.scale;
  const bool by_finger = numbers[2] != 0;
  edit::OpenDocument& open = session_.open;
  std::optional<Hotspot> spot = in_step(session_) ? pick(open.hotspots, at) : std::nullopt;
  if (by_finger && in_step(session_) && (!spot || !has_button(*spot))) {
    std::vector<Hotspot> wider;
    for (Hotspot each : open.hotspots) {
      each.radius = std::max(each.radius, 1.5 * finger_radius / shown_.scale);
      if (has_button(each)) wider.push_back(each);
    }
    spot = pick(wider, at);
  }
  if (event.id == "down" && spot) begin_drag(session_, *spot, at);
  if (event.id == "down" && !spot && !projection_at(at).flat()) orbiting_ = at;
  if (open.drag && event.id != "leave") continue_drag(session_, projection_at(at), at);
  if (orbiting_ && event.id == "move")
    edit::orbit(*session_.scene().view.camera, at - *std::exchange(orbiting_, at));
  if (event.id == "up" || event.id == "leave") {
    if (open.drag) end_drag(session_);
    orbiting_.reset();
  }
  const bool gone = event.id == "leave" || (event.id == "up" && by_finger);
  open.editing.hover = open.drag       ? std::optional(open.drag->spot.handle)
                       : spot && !gone ? std::optional(spot->handle)
                                       : std::nullopt;
  open.plot_pointer = gone ? std::nullopt : std::optional(at);
}

void Figure::take(const Event& event) {
  const bool on_picture = event.id == "down" || event.id == "move" || event.id == "up" || event.id == "leave";
  if ((!on_picture && event.id != "touch") || event.id == "down") session_.notice = {};
  const auto numbers = numbers_in(event.value);
  if (on_picture) {
    point(event);
  } else if (event.id == "nudge") {
    const auto found = std::ranges::find_if(session_.open.hotspots, [&](const Hotspot& spot) {
      return std::array<double, 3>{
                 static_cast<double>(spot.handle.kind), static_cast<double>(spot.handle.owner),
                 static_cast<double>(spot.handle.part)} == std::array{numbers[0], numbers[1], numbers[2]};
    });
    if (found == session_.open.hotspots.end() || !in_step(session_)) return;
    const Vec2 from = (found->from + found->to) / 2.0;
    begin_drag(session_, *found, from);
    if (!session_.open.drag) return;
    session_.open.drag->moved = true;
    continue_drag(session_, projection_at(from), from + Vec2{numbers[3], numbers[4]} / shown_.scale);
    end_drag(session_);
  } else if (event.id == "touch") {
    touched_ = event.value;
  } else if (event.id == "seek") {
    session_.scene().view.paused = true;
    seek(session_, numbers[0]);
  } else if (event.id == "link") {
    follow(event.value);
  } else if (event.id == "page") {
    const auto& lesson = session_.scene().lesson;
    if (lesson && (numbers[0] < 1 || numbers[0] > static_cast<double>(lesson->pages.size())))
      base::fail("This lesson has no page {}.", event.value);
    if (lesson) turn_to(session_, static_cast<int>(numbers[0]));
  } else {
    fill_in(&event);
  }
}

void Figure::fill_in(const Event* event) {
  const picture::Theme colors = theme();
  HtmlForm form(event, touched_, colors);
  const bool resets = transport(form, session_);
  shown_.transport = form.finish();
  const scene::Scene& scene = session_.scene();
  if (lesson::open_page(scene)) {
    shown_.panel = lesson_html(form, session_, opening_.next);
  } else {
    if (scene.show.about) form.words(scene.about, edit::Tone::plain, edit::Voice::small);
    offer_controls(form, session_, edit::offered_controls(scene));
    shown_.panel = form.finish();
  }
  if (const auto work = std::exchange(session_.after_panel, nullptr)) work(session_);
  if (resets) start_again();
}

void Figure::draw() {
  const scene::Scene scene = framed();
  const picture::Theme colors = theme();
  const double usual = picture::Font().size;
  shown_.scale = session_.scene().figure.print_width
                     ? 1
                     : std::clamp(scene.style.text_size.value_or(usual) / usual, 0.5,
                                  std::max(1.0, surroundings_.width / 480));
  const double width = surroundings_.width / shown_.scale;
  const double plots = scene.figure.content == scene::Content::scene_and_plots ? 110 : 0;
  const double wanted = std::min(width * scene.figure.height / scene.figure.width + plots,
                                 surroundings_.most_height / shown_.scale);
  const double least = picture::needed_height(scene, width) + (width < 440 ? 45 : 0);  // Fingers need room.
  const double height = std::ceil(std::max(wanted, std::min(least, 4000.0)));
  // A drag must not move what is dragged by changing the picture's size.
  shown_.picture = {{width, session_.open.drag ? shown_.picture.size.y : height},
                    scene.figure.transparent ? picture::Color() : colors.background};
  shown_.colors = css_variables(colors);
  if (!session_.open.shot) return;
  const play::Shot& shot = *session_.open.shot;
  const auto chain = current_chain(session_);
  const bool plotted = chain && *chain < shot.frame.chains.size();
  const picture::Rect area{{}, shown_.picture.size};
  draw_figure(shown_.picture, area,
              subject_of(scene, shot, colors, session_.open.findings, &session_.open.editing),
              plotted ? std::optional(picture::Plots{*chain, session_.open.findings.surveys.get(), false,
                                                     session_.open.plot_pointer})
                      : std::nullopt);
  session_.open.hotspots = shown_.picture.hotspots;
  std::erase_if(session_.open.hotspots, [&](const Hotspot& spot) {
    return is_for_authors(spot) || (has_button(spot) && spot.from == spot.to &&
                                    !picture::scene_area(scene.figure, area).contains(spot.from));
  });
  shown_.handles = in_step(session_) ? handles_html(session_, shown_.scale) : "";

  shown_.description.clear();
  for (std::size_t i = 0; i < std::min<std::size_t>(shot.frame.chains.size(), 8); ++i)
    shown_.description += fmt::format(
        "{}: {}. ", base::plain_text(base::marked(title_of(shot.frame.world->chains[i]), scene.maths)),
        play::result_text(shot.frame.chains[i]));
  shown_.narration.clear();
  if (const auto stepped = scene.view.step
                               ? scene::find_named(shot.frame.world->chains, scene.view.step->chain)
                               : std::nullopt) {
    const auto& script = shot.frame.world->chains[*stepped].tuning.script;
    const lesson::Narration story =
        lesson::narrate(play::studied(shot.frame.chains[*stepped]), scene.view.step->index,
                        script ? script->text : "", scene.show.from_one);
    shown_.narration = base::plain_text(story.heading + ". " + story.sentence + ' ' + story.numbers);
  }
}

const Shown& Figure::step(const std::vector<Event>& events, double seconds,
                          const Surroundings& surroundings) {
  surroundings_ = surroundings;
  const int page = session_.scene().lesson ? session_.scene().lesson->page : 0;
  for (const Event& event : events) {
    attempt(session_, [&] { take(event); });
    hand_over(session_);
    attempt(session_, [&] { session_.open.document.settle(true); });
    picture::ensure_camera(session_.scene());
    if (&event != &events.back() &&
        event.id != "move") {  // The next may need the frame that this one asks for.
      refresh(session_, turns_, patience);
      draw();
    }
  }
  if (session_.scene().lesson && session_.scene().lesson->page != page)
    session_.scene().view.paused |= opening_.reduced_motion;
  tick(session_, std::clamp(seconds, 0.0, longest_step));
  turns_.spare(session_.scene().view.paused && events.empty() ? 4 * spare_time : spare_time);
  refresh(session_, turns_, patience);
  fill_in(nullptr);
  draw();
  shown_.notice = session_.notice.error ? session_.notice.text : "";
  shown_.active = is_active(session_);
  return shown_;
}

}  // namespace web
