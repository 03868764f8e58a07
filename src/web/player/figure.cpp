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

constexpr double patience = 0.008;    // Seconds that a frame waits for its solve,
constexpr double spare_time = 0.004;  // and gives to plots and grading.
constexpr double longest_step = 0.1;  // Seconds. A slower frame slows the playback.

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
  return spot.handle.kind == HandleKind::rig_joint || spot.handle.kind == HandleKind::note;
}

/// `next` is the address of the next lesson; empty if there is none.
std::string navigation_html(HtmlForm& form, edit::Session& session, std::string_view next) {
  const edit::Navigation navigation = navigation_of(session);
  int direction = form.button(navigation.back) ? -1 : 0;
  form.add(element("span", "", navigation.place));
  if (navigation.leaves_lesson && !next.empty()) {
    form.add(fmt::format(R"(<a class="chosen" data-id="Next" href="{}">{}</a>)", scene::escape_xml(next),
                         next == "index.html" ? "Contents" : "Next lesson"));
  } else if (form.button(navigation.next)) {
    direction = 1;
  }
  if (direction != 0) after_panel(session, [direction](edit::Session& s) { go_on(s, direction); });
  return form.finish();
}

/// The handle that the first three of an event's numbers name.
picture::Handle handle_in(const std::array<double, 5>& numbers) {
  const auto index = [&](std::size_t i) {
    return static_cast<std::size_t>(std::clamp(numbers[i], 0.0, 1e9));
  };
  return {static_cast<HandleKind>(index(0)), index(1), index(2)};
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

void Figure::drag_to(Vec2 pointer) {
  const edit::Drag& drag = *session_.open.drag;
  // A reader cannot pan, so what left the picture could not be brought back.
  if (drag.spot.handle.kind != HandleKind::timeline && drag.spot.handle.kind != HandleKind::landscape) {
    const scene::Scene scene = framed();
    const picture::Rect free =
        picture::free_area(scene, picture::scene_area(scene.figure, {{}, shown_.picture.size})).inset(8);
    const Vec2 grip = drag.spot.from == drag.spot.to ? drag.pressed_at - drag.spot.from : Vec2(0);
    pointer = glm::max(free.low, glm::min(pointer - grip, free.high)) + grip;
  }
  continue_drag(session_, projection_at(pointer), pointer);
}

void Figure::nudge(const picture::Handle& handle, const Vec2& move) {
  const std::optional<Hotspot> spot = in_step(session_) ? spot_of(session_, handle) : std::nullopt;
  if (!spot || (handle.kind == HandleKind::solution) != (move == Vec2(0))) return;
  Vec2 from = (spot->from + spot->to) / 2.0;
  if (handle.kind == HandleKind::landscape) {
    const play::ChainFrame& state = session_.open.shot->frame.chains[handle.owner];
    const auto& joints = state.limb.input.joints;
    const Vec2 degrees{play::turn_angle(state.limb.rest[1] - state.limb.rest[0], joints[1] - joints[0]),
                       -play::turn_angle(joints[1] - joints[0], joints[2] - joints[1])};
    from += degrees / 360.0 * (spot->to - spot->from);
  }
  begin_drag(session_, *spot, from);
  if (!session_.open.drag) return;
  session_.open.drag->moved = true;
  drag_to(from + move);
  end_drag(session_);
}

void Figure::point(const Event& event) {
  const auto numbers = numbers_in(event.value);
  const Vec2 at = Vec2{numbers[0], numbers[1]} / shown_.scale;
  const bool by_finger = numbers[2] != 0;
  edit::OpenDocument& open = session_.open;
  std::optional<Hotspot> spot = in_step(session_) ? pick(open.hotspots, at) : std::nullopt;
  if (by_finger && in_step(session_) && (!spot || !is_main(spot->handle.kind))) {
    std::vector<Hotspot> wider;
    for (Hotspot each : open.hotspots) {
      each.radius = std::max(each.radius, 1.5 * finger_radius / shown_.scale);
      if (is_main(each.handle.kind) && each.handle.kind != HandleKind::landscape) wider.push_back(each);
    }
    const bool is_column = spot && spot->handle.kind == HandleKind::column;
    if (const auto near = is_column ? std::nullopt : pick(wider, at)) spot = near;
  }
  if (event.id == "down" && spot) begin_drag(session_, *spot, at);
  if (event.id == "down" && !spot && !projection_at(at).flat()) orbiting_ = at;
  if (open.drag && event.id != "leave") drag_to(at);
  if (orbiting_ && event.id == "move")
    edit::orbit(*session_.scene().view.camera, at - *std::exchange(orbiting_, at));
  if (event.id == "up" || event.id == "leave") {
    if (open.drag) end_drag(session_);
    orbiting_.reset();
  }
  // A finger hides what it is on, so that stays lit once it lifts.
  if (by_finger && event.id == "leave") return;
  const bool gone = event.id == "leave";
  open.editing.hover = open.drag       ? std::optional(open.drag->spot.handle)
                       : spot && !gone ? std::optional(spot->handle)
                                       : std::nullopt;
  open.plot_pointer = gone ? std::nullopt : std::optional(at);
}

void Figure::take(const Event& event) {
  const bool on_picture = event.id == "down" || event.id == "move" || event.id == "up" || event.id == "leave";
  if ((!on_picture && event.id != "touch" && event.id != "focus") || event.id == "down") session_.notice = {};
  const auto numbers = numbers_in(event.value);
  if (on_picture) {
    point(event);
  } else if (event.id == "nudge") {
    nudge(handle_in(numbers), Vec2{numbers[3], numbers[4]} / shown_.scale);
  } else if (event.id == "focus") {
    const auto spot = event.value.empty() ? std::nullopt : spot_of(session_, handle_in(numbers));
    session_.open.editing.hover = spot ? std::optional(spot->handle) : std::nullopt;
  } else if (event.id == "orbit") {
    if (shown_.orbits) edit::orbit(*session_.scene().view.camera, {numbers[0], numbers[1]});
  } else if (event.id == "touch") {
    touched_ = event.value;
  } else if (event.id == "seek") {
    session_.scene().view.paused = true;
    seek(session_, numbers[0]);
  } else if (event.id == "link") {
    follow(event.value);
  } else if (event.id == "page") {
    const auto& lesson = session_.scene().lesson;
    if (!lesson) return;
    const double page = event.value.empty() ? written_.lesson->page : numbers[0];
    if (page < 1 || page > static_cast<double>(lesson->pages.size()))
      base::fail("This lesson has no page {}.", event.value);
    if (static_cast<int>(page) != lesson->page) turn_to(session_, static_cast<int>(page));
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
    shown_.navigation = navigation_html(form, session_, opening_.next);
    // The key makes each page's controls new ones, with nothing typed in them.
    form.add(fmt::format(R"(<div data-id="Page {}">)", scene.lesson->page));
    lesson_page(form, session_);
    if (session_.open.document.page_edited()) offer_restart(form, session_);
    shown_.panel = form.finish() + "</div>";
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
  // Fingers need room. Where that would fill a phone's screen, everything is drawn a little smaller.
  const auto least_height = [&](double width) {
    return picture::needed_height(scene, width) + (width < 440 ? 45 : 0);
  };
  shown_.scale *= std::clamp(
      surroundings_.most_height / shown_.scale / least_height(surroundings_.width / shown_.scale), 0.8, 1.0);
  const double width = surroundings_.width / shown_.scale;
  const double plots = scene.figure.content == scene::Content::scene_and_plots ? 110 : 0;
  const double wanted = std::min(width * scene.figure.height / scene.figure.width + plots,
                                 surroundings_.most_height / shown_.scale);
  const double height = std::ceil(std::max(wanted, std::min(least_height(width), 4000.0)));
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
    return is_for_authors(spot) ||
           (spot.from == spot.to && !picture::scene_area(scene.figure, area).contains(spot.from));
  });
  shown_.handles = in_step(session_) ? handles_html(session_, shown_.scale) : "";

  for (const Hotspot& spot : session_.open.hotspots) {
    if (shot.frame.world.source() == session_.open.document.world()) handle_kinds_.insert(spot.handle.kind);
  }
  shown_.orbits = !projection_at(area.center()).flat();
  shown_.invitation = invitation(handle_kinds_, shown_.orbits);
  shown_.description.clear();
  for (std::size_t i = 0; i < std::min<std::size_t>(shot.frame.chains.size(), 8); ++i)
    shown_.description += fmt::format(
        "{}: {}. ", base::plain_text(base::marked(title_of(shot.frame.world->chains[i]), scene.maths)),
        play::result_text(shot.frame.chains[i]));
  shown_.narration.clear();
  if (const auto stepped = scene.view.step
                               ? scene::find_named(shot.frame.world->chains, scene.view.step->chain)
                               : std::nullopt) {
    const lesson::Narration story =
        lesson::narrate(shot.frame, *stepped, scene.view.step->index, scene.show.from_one);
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
  if (session_.scene().lesson && session_.scene().lesson->page != page) {
    session_.scene().view.paused |= opening_.reduced_motion;
    handle_kinds_.clear();
  }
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
