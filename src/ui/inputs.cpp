// The widgets that take numbers and text.

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "scene/units.hpp"
#include "ui/drawing.hpp"

namespace ui {
namespace {

/// The one value that is being typed.
struct Typing {
  ImGuiID id = 0;
  std::string text;
  int frames = 0;
} typing;

std::string complaint;
Rect slider_box;

/// Whether typing has ended.
bool type_number(double width) {
  ImGui::SetNextItemWidth(static_cast<float>(width));
  if (typing.frames++ == 0) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##number", &typing.text, ImGuiInputTextFlags_AutoSelectAll);
  mark("typing");
  if (ImGui::IsItemActive() || typing.frames < 3) return false;
  typing.id = 0;
  return true;
}

double pointer_share(const Rect& track) {
  return std::clamp((pointer().x - track.low.x) / track.size().x, 0.0, 1.0);
}

bool number_box(std::string_view name, const scene::Info& info, double& value, bool whole, double width,
                bool with_unit) {
  const ImGuiID id = ImGui::GetID(name.data(), name.data() + name.size());
  const double before = value;
  if (typing.id == id) {
    const std::string untouched = fmt::format("{:.9g}", value * shown_per_unit(info));
    try {
      if (type_number(width) && typing.text != untouched) value = scene::parse_value(info, typing.text);
    } catch (const base::Error& error) {
      complaint = error.what();
    }
  } else {
    area_button(name, {width, row_height});
    const Rect bar = item_box();
    const ImGuiIO& io = ImGui::GetIO();
    static double at_first_click = 0;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
      value = at_first_click;
      typing = {id, fmt::format("{:.9g}", value * shown_per_unit(info))};
    } else if (ImGui::IsItemActive()) {
      if (ImGui::IsItemActivated()) at_first_click = value;
      const double dragged = pointer().x - io.MouseClickedPos[0].x;
      if (info.slider) {
        value = scene::slider_value(info, pointer_share(bar));
      } else if (dragged != 0) {
        value = whole ? at_first_click + dragged / (info.range.max > 5000 ? 1 : 16)
                      : std::round(at_first_click * 100 + dragged) / 100;
      }
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    fill(bar, responding(theme().control));
    if (const double filled = info.slider ? scene::slider_fraction(info, value) * width : 0; filled > 0) {
      ImGui::PushClipRect(im(bar.low), im({bar.low.x + filled, bar.high.y}), true);
      fill(bar, responding(theme().filled));
      ImGui::PopClipRect();
    }
    draw_text(bar,
              with_unit ? scene::slider_text(info, value, whole) : scene::slider_digits(info, value, whole),
              theme().text, 0.5);
    tooltip(fmt::format("{}\nDouble-click to type a value, with any unit.", info.help));
  }
  slider_box = item_box();
  if (value == before) return false;
  value = std::clamp(whole ? std::round(value) : value, info.range.min, info.range.max);
  return value != before;
}

}  // namespace

bool number(const scene::Info& info, double& value, bool whole, double width) {
  return number_box(info.label, info, value, whole, width > 0 ? width : room(), true);
}

bool number_cell(std::string_view id, const scene::Info& info, double& value, double width) {
  return number_box(id, info, value, false, width, false);
}

Rect last_slider() { return slider_box; }

std::string take_complaint() { return std::exchange(complaint, ""); }

bool began_typing() { return typing.id != 0 && typing.frames == 0; }

bool scrubber(std::string_view id, double& share, double width, std::span<const double> pops) {
  area_button(id, {width, row_height});
  const Rect area = item_box();
  const Rect track{{area.low.x + 8, area.center().y - 2}, {area.high.x - 8, area.center().y + 2}};
  const bool held = ImGui::IsItemActive();
  if (held) share = pointer_share(track);
  const double x = track.low.x + track.size().x * std::clamp(share, 0.0, 1.0);
  fill(track, theme().control, 2);
  fill({track.low, {x, track.high.y}}, theme().accent, 2);
  for (const double pop : pops) {
    const double at = track.low.x + track.size().x * pop;
    fill({{at - 1, track.low.y - 9}, {at + 1, track.low.y - 2}}, theme().warning, 0);
  }
  if (!pops.empty() && !held)
    tooltip("Each tick is a pop of the selected chain: a frame on which a joint jumps.");
  ImGui::GetWindowDrawList()->AddCircleFilled(
      im({x, area.center().y}), held || ImGui::IsItemHovered() ? 8 : 7, packed(theme().text), 24);
  return held;
}

void progress_bar(double share, double width) {
  ImGui::Dummy(im({width, row_height}));
  const Rect track{item_box().low + Vec2{0, 10}, item_box().high - Vec2{0, 10}};
  fill(track, theme().control, 3);
  fill({track.low, {track.low.x + width * share, track.high.y}}, theme().miss, 3);
}

bool text_input(std::string_view id, std::string& value, bool live, const char* placeholder) {
  // ImGui keeps the text while it is typed, but hands it over only as long as the field is active.
  static std::string typed;
  static ImGuiID typed_in = 0;
  ImGui::PushID(id.data(), id.data() + id.size());
  const ImGuiID field = ImGui::GetID("##text");
  std::string shown = typed_in == field ? typed : value;
  ImGui::SetNextItemWidth(static_cast<float>(room()));
  ImGui::InputTextWithHint("##text", placeholder, &shown, live ? ImGuiInputTextFlags_AutoSelectAll : 0);
  ImGui::PopID();
  mark(id);
  const bool active = ImGui::IsItemActive();
  if (active) std::tie(typed, typed_in) = std::pair(shown, field);
  if (!active && typed_in == field) typed_in = 0;
  if (shown == value || (active && !live)) return false;
  value = shown;
  return true;
}

bool checked_input(std::string_view id, std::string& value, int lines,
                   const std::function<void(const std::string&)>& check) {
  struct Draft {
    std::string of;  ///< The value that it was begun from.
    std::string text;
    std::string problem;
  };
  static std::map<ImGuiID, Draft> drafts;
  const Scope scope(id);
  const ImGuiID field = ImGui::GetID("##text");
  if (drafts.contains(field) && drafts[field].of != value) drafts.erase(field);
  std::string shown = drafts.contains(field) ? drafts[field].text : value;
  ImGui::SetNextItemWidth(static_cast<float>(room()));
  const bool typed =
      lines > 1 ? ImGui::InputTextMultiline(
                      "##text", &shown, im({room(), ImGui::GetFontSize() * static_cast<float>(lines) + 22}))
                : ImGui::InputText("##text", &shown);
  mark("text");
  bool accepted = false;
  try {
    if (typed) check(shown);
    if (typed) drafts.erase(field);
    accepted = typed && std::exchange(value, shown) != shown;
  } catch (const base::Error& error) {
    drafts[field] = {value, shown, error.what()};
  }
  if (drafts.contains(field)) paragraph(drafts[field].problem, theme().miss, Type::small);
  return accepted;
}

}  // namespace ui
