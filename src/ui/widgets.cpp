#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "ui/drawing.hpp"

namespace ui {
namespace {

constexpr double label_width = 108;
constexpr double spacing = 6;

picture::Theme current_theme;
std::vector<std::pair<std::string, Rect>> frame_marks;
std::vector<std::pair<std::string, Vec2>> control_places;
std::string scope_path;
bool drawn_active = false;

void chevron(const Vec2& center, bool down, Color color) {
  const Vec2 tip = down ? Vec2{0, 2} : Vec2{2, 0};
  const Vec2 wing = 2.0 * Vec2{tip.y, tip.x};
  const ImVec2 points[]{im(center - tip + wing), im(center + tip), im(center - tip - wing)};
  ImGui::GetWindowDrawList()->AddPolyline(points, 3, packed(color), 0, 1.5F);
}

}  // namespace

void use_theme(const picture::Theme& wanted) {
  current_theme = wanted;
  frame_marks.clear();
  control_places.clear();
  drawn_active = false;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.PopupRounding = style.ChildRounding = style.ScrollbarRounding = rounding;
  style.FramePadding = {8, 5};
  style.ItemSpacing = im({spacing, spacing});
  style.WindowPadding = {10, 8};
  style.WindowMinSize = {1, 1};
  style.ScrollbarSize = 9;
  style.IndentSpacing = 10;
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Color color) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
  };
  set({ImGuiCol_Text}, wanted.text);
  set({ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, wanted.muted);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, wanted.panel);
  set({ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive},
      wanted.control);
  set({ImGuiCol_Border, ImGuiCol_ScrollbarGrab}, wanted.solid);
  set({ImGuiCol_TextSelectedBg}, wanted.filled);
  set({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, {});
  set({ImGuiCol_ModalWindowDimBg}, faded(picture::rgb(0x000000), 0.45));
}

const picture::Theme& theme() { return current_theme; }

const std::vector<std::pair<std::string, Rect>>& marks() { return frame_marks; }

bool has_drawn_active_control() { return drawn_active; }

void mark(std::string_view label) {
  drawn_active = drawn_active || ImGui::IsItemActive();
  if (ImGui::IsItemVisible()) frame_marks.emplace_back(scope_path + std::string(label), item_box());
}

void mark_area(std::string_view label, const Rect& area) {
  if (ImGui::IsRectVisible(im(area.low), im(area.high)))
    frame_marks.emplace_back(scope_path + std::string(label), area);
}

void place_control(std::string_view path, const Vec2& place) {
  if (ImGui::IsRectVisible(im(place), im(place + 1.0))) control_places.emplace_back(path, place);
}

std::optional<Vec2> control_place(const std::string& path) {
  const auto found = std::ranges::find(control_places, path, &std::pair<std::string, Vec2>::first);
  return found == control_places.end() ? std::nullopt : std::optional(found->second);
}

void draw_key(const Vec2& center, double radius, Color color, base::Ease ease, bool filled) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto size = static_cast<float>(radius);
  if (ease == base::Ease::hold) return fill({center - 0.75 * radius, center + 0.75 * radius}, color, 0);
  if (ease == base::Ease::smooth) return list->AddCircleFilled(im(center), 0.85F * size, packed(color), 16);
  filled ? list->AddNgonFilled(im(center), size, packed(color), 4)
         : list->AddNgon(im(center), size, packed(color), 4, 1.2F);
}

Scope::Scope(std::string_view name) : outer_length_(scope_path.size()) {
  scope_path.append(name).append("/");
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(name)));
}

Scope::~Scope() {
  ImGui::PopID();
  scope_path.resize(outer_length_);
}

void draw_text(const Rect& area, std::string_view words, Color color, double align) {
  const auto fits = [&](std::string_view text) { return width_of(text) <= area.size().x + 0.5; };
  std::string shown(words.substr(0, std::min<std::size_t>(words.find('\n'), 400)));
  for (std::size_t end = shown.size(); end > 0 && !fits(shown);) {
    while (--end > 0 && (static_cast<unsigned char>(words[end]) & 0xC0) == 0x80) {
    }
    shown = std::string(words.substr(0, end)) + "…";
  }
  const Vec2 slack = area.size() - Vec2{width_of(shown), ImGui::GetFontSize()};
  ImGui::GetWindowDrawList()->AddText(im(glm::round(area.low + slack * Vec2{align, 0.5})), packed(color),
                                      shown.c_str());
}

bool area_button(std::string_view label, const Vec2& size) {
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(label)));
  const bool clicked = ImGui::InvisibleButton("area", im(glm::max(size, 1.0)));
  ImGui::PopID();
  mark(label);
  return clicked;
}

Color responding(Color color) {
  return ImGui::IsItemHovered() || ImGui::IsItemActive()
             ? mix(color, theme().text, ImGui::IsItemActive() ? 0.14 : 0.08)
             : color;
}

void begin_panel(const char* id, const Rect& area, const Vec2& padding, bool filled) {
  ImGui::SetNextWindowPos(im(area.low));
  ImGui::SetNextWindowSize(im(glm::ceil(area.size())));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing | (filled ? 0 : ImGuiWindowFlags_NoBackground));
  ImGui::PopStyleVar();
}

void end_panel() { ImGui::End(); }

double room() { return ImGui::GetContentRegionAvail().x; }
void same_line() { ImGui::SameLine(); }
void gap(double height) { ImGui::Dummy(im({1, height})); }
double share_of_line(int count) { return std::floor((room() - spacing * (count - 1)) / count); }

void rule() {
  ImGui::Dummy(im({room(), 9}));
  const Rect line = item_box();
  fill({{line.low.x, line.low.y + 4}, {line.high.x, line.low.y + 5}}, theme().control, 0);
}

void text(std::string_view words, Color color, Type type) {
  push_type(type);
  ImGui::Dummy(im({std::min(width_of(words), room()), ImGui::GetFontSize()}));
  draw_text(item_box(), words, color);
  pop_type();
}

void paragraph(std::string_view words, Color color, Type type, double right_margin) {
  push_type(type);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, type == Type::prose ? 4.0F : 2.0F});
  ImGui::BeginGroup();
  const double width = room() - right_margin;
  for (std::size_t begin = 0; begin < words.size();) {
    const std::size_t line_end = std::min(words.find('\n', begin), words.size());
    std::size_t end = begin;
    for (std::size_t next = begin; end < line_end; end = next) {
      next = std::min(words.find(' ', end + 1), line_end);
      if (width_of(words.substr(begin, next - begin)) > width) break;
    }
    // A word wider than the line, such as a path, is broken where it must be.
    for (std::size_t next = begin + 1; end < line_end && (end == begin || words[end] != ' '); ++next) {
      if (next < line_end && (static_cast<unsigned char>(words[next]) & 0xC0) == 0x80) continue;
      if (end > begin && width_of(words.substr(begin, next - begin)) > width) break;
      end = next;
    }
    ImGui::Dummy(im({width, ImGui::GetFontSize() * (end == begin ? 0.4 : 1)}));
    draw_text(item_box(), words.substr(begin, end - begin), color);
    begin = end + (end < words.size() && (words[end] == ' ' || words[end] == '\n'));
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  pop_type();
}

void hint(std::string_view words) { paragraph(words, theme().muted, Type::small); }

void subheading(std::string_view title) {
  gap(1);
  text(title, theme().accent, Type::small);
}

void readout(const std::string& words, double width, Color color) {
  same_line();
  ImGui::Dummy(im({width, row_height}));
  push_type(Type::small);
  draw_text(item_box(), words, color, 0.5);
  pop_type();
  same_line();
}

void box(const std::vector<BoxLine>& lines) {
  constexpr float padding = 10;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const double width = room();
  list->ChannelsSplit(2);
  list->ChannelsSetCurrent(1);
  ImGui::BeginGroup();
  gap(2);
  ImGui::Indent(padding);
  for (const BoxLine& line : lines)
    (base::has_marks(line.words) ? prose : paragraph)(line.words, line.color, line.type, padding);
  ImGui::Unindent(padding);
  gap(2);
  ImGui::EndGroup();
  list->ChannelsSetCurrent(0);
  fill({corner, {corner.x + width, item_box().high.y}}, theme().background);
  list->ChannelsMerge();
}

void heading(std::string_view title, Color dot, std::string_view status, Color status_color) {
  ImGui::Dummy(im({room(), 22}));
  const Rect line = item_box();
  if (dot.a > 0)
    ImGui::GetWindowDrawList()->AddCircleFilled(im({line.low.x + 5, line.center().y}), 5, packed(dot), 20);
  push_type(Type::small);
  draw_text(line, status, status_color, 1);
  const double taken = width_of(status) + 8;
  pop_type();
  push_type(Type::bold);
  draw_text({line.low + Vec2{dot.a > 0 ? 19 : 0, 0}, line.high - Vec2{taken, 0}}, title, theme().text);
  pop_type();
}

void tooltip(std::string_view help) {
  constexpr double delay = 0.45;
  static Vec2 resting_at{0};
  static double since = 0;
  if (help.empty() || !ImGui::IsItemHovered()) return;
  const bool used = ImGui::IsAnyMouseDown() || ImGui::GetIO().MouseWheel != 0;
  if (used || glm::distance(pointer(), resting_at) > 6) {
    resting_at = pointer();
    since = used ? HUGE_VAL : ImGui::GetTime();  // Whoever uses a control has no need of its tooltip.
  }
  if (ImGui::GetTime() - since < delay) return;
  ImGui::BeginTooltip();
  push_type(Type::small);
  ImGui::PushTextWrapPos(300);
  ImGui::TextUnformatted(help.data(), help.data() + help.size());
  ImGui::PopTextWrapPos();
  pop_type();
  ImGui::EndTooltip();
}

void label(std::string_view words, std::string_view help) {
  const double indent = ImGui::GetCursorPosX() - ImGui::GetCursorStartPos().x;
  push_type(Type::small);
  // A long label takes two lines. An engine's name for a setting cannot be broken, so it takes more room.
  const double usual = label_width - spacing - indent;
  std::size_t cut = words.size();
  while (cut != std::string_view::npos && width_of(words.substr(0, cut)) > usual) {
    const std::size_t space = words.rfind(' ', cut - 1);
    if (space == std::string_view::npos || space == 0) break;
    cut = space;
  }
  const std::string_view first = words.substr(0, cut);
  const std::string_view second = words.substr(std::min(cut + 1, words.size()));
  ImGui::Dummy(
      im({std::clamp(std::max(width_of(first), width_of(second)), usual, std::max(usual, 1.5 * label_width)),
          row_height}));
  const Rect area = item_box();
  draw_text({area.low, {area.high.x, second.empty() ? area.high.y : area.center().y}}, first, theme().muted);
  draw_text({{area.low.x, area.center().y}, area.high}, second, theme().muted);
  pop_type();
  tooltip(help);
  same_line();
}

bool button(std::string_view words, std::string_view help, const ButtonStyle& style) {
  const bool clicked = area_button(style.id.empty() ? words : style.id,
                                   {style.width > 0 ? style.width : width_of(words) + 22, row_height});
  const Color base = style.chosen ? theme().filled : style.flat ? theme().panel : theme().control;
  fill(item_box(), style.enabled ? responding(base) : base);
  const Color usual = style.flat && !style.chosen ? theme().muted : theme().text;
  push_type(style.type);
  draw_text(item_box().inset(2), words,
            style.enabled ? style.color.value_or(usual) : faded(theme().muted, 0.6), 0.5);
  pop_type();
  tooltip(help);
  return clicked && style.enabled;
}

bool list_row(std::string_view words, bool chosen, std::string_view aside, bool enabled, double indent) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const bool clicked = area_button(words, {room(), row_height});
  ImGui::PopStyleVar();
  if (!ImGui::IsItemVisible()) return false;
  if (chosen || (enabled && ImGui::IsItemHovered()))
    fill(item_box(), chosen ? theme().filled : theme().control);
  const Rect inner{item_box().low + Vec2{8 + indent, 0}, item_box().high - Vec2{8, 0}};
  draw_text(inner, words, enabled ? theme().text : faded(theme().muted, 0.6));
  push_type(Type::small);
  if (!aside.empty())
    draw_text({inner.low + Vec2{width_of(words) * 1.1 + 12, 0}, inner.high}, aside,
              chosen ? theme().text : theme().muted, 1);
  pop_type();
  return clicked && enabled;
}

bool checkbox(std::string_view words, std::string_view help, bool& value) {
  const bool clicked = area_button(words, {std::min(room(), width_of(words) + 28), 22});
  value ^= clicked;
  const Rect line = item_box();
  const Vec2 corner = line.low + Vec2{0, 2};
  fill({corner, corner + 18.0}, responding(value ? theme().accent : theme().control), 4);
  const ImVec2 tick[]{im(corner + Vec2{4.5, 9.5}), im(corner + Vec2{7.5, 12.5}),
                      im(corner + Vec2{13.5, 5.5})};
  if (value) ImGui::GetWindowDrawList()->AddPolyline(tick, 3, packed(theme().background), 0, 2.0F);
  draw_text({line.low + Vec2{27, 0}, line.high}, words, theme().text);
  tooltip(help);
  return clicked;
}

bool disclosure(std::string_view words, std::string_view help, bool open_at_first) {
  ImGuiStorage* storage = ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID(words.data(), words.data() + words.size());
  const bool open = storage->GetBool(key, open_at_first) != area_button(words, {room(), 22});
  storage->SetBool(key, open);
  const Color color = ImGui::IsItemHovered() ? theme().accent : theme().text;
  chevron(item_box().low + Vec2{6, 11}, open, color);
  draw_text({item_box().low + Vec2{18, 0}, item_box().high}, words, color);
  tooltip(help);
  return open;
}

std::optional<std::size_t> segments(std::span<const std::string> names, std::size_t chosen,
                                    std::string_view help) {
  std::optional<std::size_t> picked;
  const double width = share_of_line(static_cast<int>(names.size()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) same_line();
    if (button(names[i], help, {.width = width, .chosen = i == chosen}) && i != chosen) picked = i;
  }
  return picked;
}

std::optional<std::size_t> dropdown(std::string_view id, std::span<const std::string> names,
                                    std::string_view shown, double width, std::string_view help) {
  constexpr std::size_t longest_list = 12;  // A longer list can be searched.
  static std::string wanted;
  const bool clicked = area_button(id, {width > 0 ? width : room(), row_height});
  const Rect face = item_box();
  fill(face, responding(theme().control));
  draw_text({face.low + Vec2{8, 0}, face.high - Vec2{22, 0}}, shown, theme().text);
  chevron({face.high.x - 13, face.center().y}, true, theme().muted);
  tooltip(width_of(shown) > face.size().x - 30 ? shown : help);

  const Scope scope(id);
  if (clicked) ImGui::OpenPopup("list");
  if (!ImGui::IsPopupOpen("list")) return std::nullopt;
  if (clicked) wanted.clear();
  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  double widest = face.size().x;
  for (const std::string& name : names)
    widest = std::clamp(width_of(name) + 36, widest, std::max(widest, screen.x - 8));
  const double height = std::min(static_cast<double>(names.size()), longest_list + 0.5) * row_height + 8;
  const bool upward = face.high.y + height > screen.y;
  ImGui::SetNextWindowPos(
      im({std::min(face.low.x, screen.x - widest - 4), upward ? face.low.y - height - 2 : face.high.y + 2}));
  ImGui::SetNextWindowSize(im({widest, height}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 4});
  std::optional<std::size_t> picked;
  if (ImGui::BeginPopup("list", ImGuiWindowFlags_NoMove)) {
    if (names.size() > longest_list) {
      if (clicked) ImGui::SetKeyboardFocusHere();
      text_input("Search", wanted, true, "Search");
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (base::lower(names[i]).find(base::lower(wanted)) == std::string::npos) continue;
      ImGui::PushID(static_cast<int>(i));
      if (list_row(names[i], names[i] == shown)) picked = i;
      ImGui::PopID();
    }
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return picked;
}

std::optional<std::size_t> row_menu(std::string_view id, std::span<const std::string> items, const Rect& line,
                                    const Rect& bar) {
  const Scope scope(id);
  const bool has_dots = bar.low.x > line.low.x + 15;
  const Rect dots = has_dots ? Rect{{bar.low.x - 15, bar.low.y}, {bar.low.x - 1, bar.high.y}} : Rect{};
  const bool hovered = ImGui::IsWindowHovered() && line.contains(pointer());
  if (has_dots) mark_area("more", dots);
  for (int i = -1; i <= 1 && has_dots && (hovered || ImGui::IsPopupOpen("menu")); ++i)
    ImGui::GetWindowDrawList()->AddCircleFilled(
        im(dots.center() + Vec2{0, 5 * i}), 1.7F,
        packed(dots.contains(pointer()) ? theme().accent : theme().text));
  if (hovered && (ImGui::IsMouseReleased(1) || (ImGui::IsMouseClicked(0) && dots.contains(pointer()))))
    ImGui::OpenPopup("menu");
  if (!ImGui::IsPopupOpen("menu")) return std::nullopt;
  const double height = static_cast<double>(items.size()) * row_height + 8;
  const bool upward = bar.high.y + height > ImGui::GetIO().DisplaySize.y;
  ImGui::SetNextWindowPos(im({bar.high.x - 230, upward ? bar.low.y - height - 2 : bar.high.y + 2}));
  ImGui::SetNextWindowSize(im({230, height}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 4});
  std::optional<std::size_t> picked;
  if (ImGui::BeginPopup("menu", ImGuiWindowFlags_NoMove)) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (list_row(items[i], false)) picked = i;
    }
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return picked;
}

}  // namespace ui
