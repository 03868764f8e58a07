// The strip above the transport bar: a row for each track, for the pointer, and for the notes that come and
// go.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "edit/commands.hpp"
#include "edit/timeline.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

using edit::KeyRow, edit::SelectedKey;

constexpr double lane_height = 19;
constexpr double tools_height = 40;
constexpr double names_width = 190;
constexpr std::size_t most_lanes = 7;

std::size_t lane_count(const scene::Scene& scene) {
  return scene.world.tracks.size() + !scene.pointer.empty() +
         std::ranges::any_of(scene.notes, scene::is_timed_note);
}

std::string track_title(Session& session, const std::string& path) {
  if (path == "time") return "Motion time";
  if (path == "step") return "Stepper";
  const auto inside = scene::into_chain(session.scene().world, path);
  const std::string label(inside && inside->second == "target.held" ? "Target"
                                                                    : field_at(session, path).info.label);
  return inside ? label + " · " + title_of(session.scene().world.chains[inside->first]) : label;
}

/// One row, which is the last item.
struct Lane {
  Session& session;
  Rect span;  ///< Of the timeline.
  bool pressed = ImGui::IsItemActivated() && pointer().x > span.low.x - 8;
  bool held = ImGui::IsItemActive() && ImGui::GetIO().MouseClickedPos[0].x > span.low.x - 8;
  double duration = session.scene().world.duration;

  double x(double time) const { return span.low.x + span.size().x * std::min(time / duration, 1.0); }
  double pointed_time() const {
    return std::clamp((pointer().x - span.low.x) / span.size().x, 0.0, 1.0) * duration;
  }
  bool dragged() const { return held && ImGui::IsMouseDragging(0, 3); }
  /// On the grid of frames.
  double snapped(double time) const {
    const double rate = session.scene().world.rate;
    return std::round(1e6 * std::round(time * rate) / rate) / 1e6;
  }
  void show(double time) const {
    session.scene().view.paused = true;
    seek(session, time + 1e-6);
  }
};

Lane begin_lane(Session& session, std::string_view id, std::string_view title, std::string_view help) {
  area_button(id, {room(), lane_height});
  const Rect row = item_box();
  const Rect span{{row.low.x + names_width, row.low.y}, {row.high.x - 8, row.high.y}};
  draw_text({row.low, {span.low.x - 12, row.high.y}}, title, theme().muted);
  fill({{span.low.x, span.center().y - 0.5}, {span.high.x, span.center().y + 0.5}}, theme().control, 0);
  tooltip(help);
  return {session, span};
}

template <class T, class Changes>
void key_lane(const Lane& lane, base::Track<T>& keys, SelectedKey which, Color color,
              const Changes& changes) {
  std::optional<SelectedKey>& selected = lane.session.open.selected_key;
  const double y = lane.span.center().y;
  if (lane.pressed) {
    const auto distance = [&](const auto& key) { return std::abs(lane.x(key.time) - pointer().x); };
    const auto nearest = std::ranges::min_element(keys, {}, distance);
    which.index = nearest - keys.begin();
    selected = distance(*nearest) < 7 ? std::optional(which) : std::nullopt;
  }
  const bool is_here = selected && selected->row == which.row && selected->track == which.track &&
                       selected->index < keys.size();
  if (is_here && lane.dragged()) {
    const std::size_t k = selected->index;
    keys[k].time = std::clamp(lane.snapped(lane.pointed_time()), k > 0 ? keys[k - 1].time : 0,
                              k + 1 < keys.size() ? keys[k + 1].time : HUGE_VAL);
  }
  if (lane.held) lane.show(is_here ? keys[selected->index].time : lane.pointed_time());
  for (std::size_t k = 0; k + 1 < keys.size(); ++k) {
    if (changes(keys[k], keys[k + 1]))
      fill({{lane.x(keys[k].time), y - 1.5}, {lane.x(keys[k + 1].time), y + 1.5}}, faded(color, 0.55), 0);
  }
  double last = -HUGE_VAL;
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const Vec2 at{lane.x(keys[k].time), y};
    if (at.x - last >= 2) draw_key(at, 4.5, color, keys[k].ease);
    if (at.x - last >= 2) last = at.x;
    if (keys.size() <= 64) mark_area(fmt::format("key {}", k), {at - 4.0, at + 4.0});
  }
  if (is_here)
    draw_key({lane.x(keys[selected->index].time), y}, 6.5, theme().text, keys[selected->index].ease);
}

void notes_lane(const Lane& lane) {
  constexpr double grip = 6;
  static bool moves_start = false;
  static bool moves_end = false;
  static double grabbed = 0;  // Seconds into the note.
  std::vector<scene::Note>& notes = lane.session.scene().notes;
  std::optional<SelectedKey>& selected = lane.session.open.selected_key;
  if (lane.pressed) selected.reset();
  for (std::size_t i = 0; i < notes.size(); ++i) {
    scene::Note& note = notes[i];
    if (!is_timed_note(note)) continue;
    const double from = note.from.value_or(0);
    const double until = note.until.value_or(std::max(from, lane.duration));
    const Rect bar{{lane.x(from) + 1, lane.span.low.y + 1},
                   {std::max(lane.x(until) - 1, lane.x(from) + 5), lane.span.high.y - 1}};
    if (lane.pressed && bar.inset(-1).contains(pointer())) {
      selected = SelectedKey{KeyRow::notes, 0, i};
      moves_start = pointer().x < bar.high.x - grip;
      moves_end = pointer().x > bar.low.x + grip || !moves_start;
      grabbed = lane.pointed_time() - from;
    }
    const bool is_selected = selected == SelectedKey{KeyRow::notes, 0, i};
    if (is_selected && lane.dragged()) {
      const double time = lane.snapped(lane.pointed_time());
      const double length = until - from;
      if (moves_start)
        note.from = moves_end
                        ? lane.snapped(std::clamp(time - grabbed, 0.0, std::max(0.0, lane.duration - length)))
                        : std::min(time, until);
      if (moves_end) note.until = moves_start ? *note.from + lane.snapped(length) : std::max(time, from);
    }
    fill(bar, is_selected ? theme().filled : theme().control, 3);
    draw_text({bar.low + Vec2{5, 0}, bar.high}, base::plain_text(note.text), theme().text);
    mark_area(fmt::format("note {}", i), bar);
  }
  if (lane.held) lane.show(lane.pointed_time());
}

template <class T>
void ease_menu(base::Track<T>& keys, std::size_t index) {
  const std::string names[]{"linear", "smooth", "hold"};
  if (index >= keys.size()) return;
  if (const auto picked = dropdown("Ease", names, names[static_cast<int>(keys[index].ease)], 92,
                                   "How the value leaves this key."))
    keys[index].ease = static_cast<base::Ease>(*picked);
  same_line();
}

void selection_tools(Session& session) {
  scene::Scene& scene = session.scene();
  const auto [row, track, index] = *session.open.selected_key;
  if (row == KeyRow::pointer) ease_menu(scene.pointer, index);
  if (row == KeyRow::track && track < scene.world.tracks.size()) {
    ease_menu(scene.world.tracks[track].keys, index);
    if (button("Delete the track", "The field keeps its present value.")) {
      scene.world.tracks.erase(scene.world.tracks.begin() + static_cast<std::ptrdiff_t>(track));
      return session.open.selected_key.reset();
    }
    same_line();
  }
  if (button("Delete", "Removes what is selected. (Delete)")) return remove_selected(session);
  if (row != KeyRow::notes || index >= scene.notes.size()) return;
  same_line();
  static int captions = 0;  // ImGui selects a field's text only if it was not the last one typed in.
  if (std::exchange(session.open.types_caption, false)) {
    ++captions;
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::PushID(captions);
  edit_authored(session, "Text", scene.notes[index].text);
  ImGui::PopID();
}

void tools(Session& session) {
  constexpr double step = 1.25;
  scene::Scene& scene = session.scene();
  const int frame = frame_at(scene.world, scene.view.time);
  const auto tool = [&](std::string_view name, std::string_view help, bool enabled, const auto& work) {
    if (button(name, help, {.enabled = enabled})) attempt(session, work);
    same_line();
  };
  tool("Add a caption", "From the present time. Drag its bar or its ends.", true, [&] {
    session.open.selected_key = SelectedKey{KeyRow::notes, 0, edit::add_caption(scene)};
    session.open.types_caption = true;
    scene.view.paused = true;
    seek(session, *scene.notes.back().from + 0.25);
  });
  tool("Cut before", "The timeline begins at the present time.", frame > 0, [&] { cut_before(session); });
  tool("Cut after", "The timeline ends at the present time.", frame > 0, [&] { edit::cut_after(scene); });
  tool("Slower", "Everything takes a quarter longer.", true, [&] { edit::retime(scene, step); });
  tool("Faster", "Everything takes a fifth less time.", true, [&] { edit::retime(scene, 1 / step); });
  if (session.open.selected_key) return selection_tools(session);
  ImGui::Dummy(im({room(), row_height}));
  push_type(Type::small);
  draw_text(item_box(), "Drag a key or a caption. Click one to change or delete it.", theme().muted, 1);
  pop_type();
}

}  // namespace

double key_strip_height(const Session& session) {
  const std::size_t lanes = lane_count(session.scene());
  const bool is_read =
      session.scene().lesson && !session.open.document.authoring() && session.open.tab == edit::Tab::controls;
  return lanes == 0 || is_read || session.presenting || session.is_pictured
             ? 0
             : tools_height + lane_height * static_cast<double>(std::min(lanes, most_lanes)) + 4;
}

void key_strip(Session& session, const Rect& area) {
  scene::Scene& scene = session.scene();
  const Scope scope("keys");
  begin_panel("keys", area, {14, 7});
  fill({area.low, {area.high.x, area.low.y + 1}}, theme().control, 0);
  tools(session);
  ImGui::SetCursorPosY(tools_height);
  begin_scroll("lanes", {0, area.size().y - tools_height - 2});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  push_type(Type::small);
  std::optional<Lane> last;
  if (std::ranges::any_of(scene.notes, scene::is_timed_note))
    notes_lane(last.emplace(begin_lane(session, "notes", "Captions and notes", "")));
  for (std::size_t i = 0; i < scene.world.tracks.size(); ++i) {
    const std::string path = scene.world.tracks[i].field;
    const auto inside = scene::into_chain(scene.world, path);
    last.emplace(begin_lane(
        session, path, track_title(session, path),
        path == "time" ? "How far targets, clips and walks have got. Where it holds, they pause." : path));
    const Scope lane(path);
    key_lane(*last, scene.world.tracks[i].keys, {KeyRow::track, i},
             inside ? chain_color(theme(), scene.world.chains[inside->first]) : theme().accent,
             [](const auto& a, const auto& b) {
               return a.ease != base::Ease::hold && a.value != b.value && a.value != scene::Value();
             });
  }
  if (!scene.pointer.empty()) {
    last.emplace(begin_lane(session, "pointer", "Pointer", "A bar shows where its button is down."));
    const Scope lane("pointer");
    key_lane(*last, scene.pointer, {KeyRow::pointer}, theme().muted,
             [](const auto& a, const auto&) { return a.value.down; });
  }
  if (const double x = last ? last->x(scene.view.time) : 0; last)
    fill({{x - 0.75, area.low.y + tools_height}, {x + 0.75, area.high.y}}, theme().text, 0);
  pop_type();
  ImGui::PopStyleVar();
  ImGui::EndChild();
  end_panel();
}

}  // namespace ui
