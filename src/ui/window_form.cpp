#include "ui/window_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "scene/units.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

Color color_of(edit::Tone tone) {
  const Color colors[]{theme().text, theme().muted, theme().accent, theme().target, theme().warning};
  return colors[static_cast<std::size_t>(tone)];
}

}  // namespace

template <class Draw>
auto WindowForm::in_row(const scene::Info* labelled, const Draw& draw) {
  line_.low = vec(ImGui::GetCursorScreenPos());
  if (labelled) label(labelled->label, labelled->help);
  bar_.low = vec(ImGui::GetCursorScreenPos());
  const auto result = draw();
  line_.high = bar_.high = item_box().high;
  grip_ = 0.5;
  return result;
}

void WindowForm::push(std::string_view name) { scopes_.push_back(std::make_unique<ui::Scope>(name)); }
void WindowForm::pop() { scopes_.pop_back(); }

void WindowForm::words(std::string_view text, edit::Tone tone, edit::Voice voice) {
  constexpr Type types[]{Type::body, Type::small, Type::prose, Type::heading};
  (voice == edit::Voice::small && !base::has_marks(text) ? paragraph : prose)(
      text, color_of(tone), types[static_cast<std::size_t>(voice)], 0);
  if (voice == edit::Voice::title) gap(1);
}

void WindowForm::box(std::string_view title, edit::Tone tone, std::string_view text) {
  ui::box({{std::string(title), color_of(tone), Type::bold}, {std::string(text), theme().text}});
}

void WindowForm::chain_heading(std::string_view title, const scene::Chain& chain, std::string_view verdict,
                               ik::Status status, std::string_view detail) {
  heading(base::plain_text(title), chain_color(theme(), chain), verdict, status_color(theme(), status));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 2);
  const float top = ImGui::GetCursorPosY();
  hint(detail);
  // The sentence keeps the most room that it has had, so that the controls hold still.
  float& height = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("detail"));
  height = std::max(height, ImGui::GetCursorPosY() - top);
  ImGui::SetCursorPosY(top + height);
}

void WindowForm::hold_still(std::string_view key) {
  ImGuiStorage* storage = ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(fmt::format("{} {}", room(), key).c_str());
  storage->SetFloat(id, std::max(storage->GetFloat(id), ImGui::GetCursorPosY()));
  ImGui::SetCursorPosY(storage->GetFloat(id));
  gap(2);
}

bool WindowForm::section(std::string_view title, std::string_view help) { return disclosure(title, help); }

bool WindowForm::button(const edit::Button& button) {
  const bool clicked = ui::button(button.label, button.help,
                                  {.width = button.wide ? room() : button.width,
                                   .chosen = button.chosen,
                                   .enabled = button.enabled,
                                   .color = color_of(button.tone)});
  if (bar_end) same_line();
  return clicked;
}

bool WindowForm::checkbox(const scene::Info& info, bool& value) {
  const bool clicked = in_row(nullptr, [&] { return ui::checkbox(info.label, info.help, value); });
  grip_ = 10 / bar_.size().x;
  return clicked;
}

bool WindowForm::number(const scene::Info& info, double& value, bool whole) {
  const bool changed = in_row(&info, [&] { return ui::number(info, value, whole); });
  if (info.slider) grip_ = scene::slider_fraction(info, value);
  return changed;
}

bool WindowForm::numbers(const scene::Info& info, const scene::Numbers& numbers) {
  return in_row(&info, [&] { return edit_numbers(info, numbers, room()); });
}

edit::RowEdit WindowForm::row(const scene::Info& info, const scene::Numbers& numbers, bool first) {
  constexpr double remove_width = 26;
  const double width = room() - remove_width - 6;
  if (first) column_headings(info, numbers, width);
  const bool changed = edit_numbers(info, numbers, width);
  same_line();
  return ui::button("×", "Removes this entry.", {.width = remove_width}) ? edit::RowEdit::removed
         : changed                                                       ? edit::RowEdit::changed
                                                                         : edit::RowEdit::none;
}

std::optional<std::size_t> WindowForm::choice(const scene::Info& info, std::span<const std::string> names,
                                              std::string_view shown) {
  return in_row(bare_width ? nullptr : &info, [&] {
    return dropdown(info.label, names, shown, bare_width.value_or(0), bare_width ? info.help : "");
  });
}

bool WindowForm::toggle(const scene::Info& info, std::span<const std::string> names, bool second) {
  const bool clicked = in_row(&info, [&] { return segments(names, second, info.help).has_value(); });
  grip_ = second ? 0.75 : 0.25;
  return clicked;
}

bool WindowForm::text(const scene::Info& info, std::string& value) {
  label(info.label, info.help);
  return text_input(info.label, value);
}

bool WindowForm::option(int index, std::string_view text, bool chosen, bool right) {
  const bool clicked = ui::button(std::string(1, static_cast<char>('A' + index)), "Chooses this answer.",
                                  {.width = 30, .chosen = chosen});
  same_line();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
  prose(text, chosen && right ? theme().target : theme().text);
  return clicked || ImGui::IsItemClicked();
}

bool WindowForm::answer(std::string& typed) {
  label("Your answer", "Type a number, and press Enter.");
  return text_input("Your answer", typed, false, "a number, then Enter");
}

bool WindowForm::scrubber(const edit::Scrubber& scrubber, double& value) {
  constexpr double readout_width = 104;
  double fraction = scrubber.most > 0 ? value / scrubber.most : 0;
  const bool held =
      ui::scrubber(scrubber.id, fraction, room() - bar_end.value_or(0) - readout_width - 12, scrubber.pops);
  if (held) value = std::round(fraction * scrubber.most / scrubber.step) * scrubber.step;
  readout(scrubber.shown, readout_width, theme().muted);
  return held;
}

std::optional<std::size_t> WindowForm::menu(const scene::Info& info, std::span<const std::string> items) {
  return row_menu(info.label, items, line_, bar_);
}

bool WindowForm::is_pointed_at() const {
  const bool held = ImGui::GetIO().MouseDown[0];
  return line_.inset(-3).contains(held ? vec(ImGui::GetIO().MouseClickedPos[0]) : pointer()) &&
         (held || ImGui::IsWindowHovered());
}

void WindowForm::identify(std::string_view path, std::optional<bool> keyed) {
  place_control(path, {bar_.low.x + grip_ * bar_.size().x, bar_.center().y + 4});
  if (!keyed) return;
  const Vec2 at{line_.low.x - 8, line_.center().y};
  ImGui::GetWindowDrawList()->PushClipRect(im(at - 6.0), im(at + 6.0));
  if (ImGui::IsRectVisible(im(line_.low), im(line_.high)))
    draw_key(at, 4.5, theme().accent, base::Ease::linear, *keyed);
  ImGui::GetWindowDrawList()->PopClipRect();
  mark_area(fmt::format("keyed {}", path), line_);
}

void WindowForm::begin_control(std::string_view) {
  controls_.push_back({vec(ImGui::GetCursorScreenPos()), has_drawn_active_control()});
}

edit::Use WindowForm::end_control() {
  const Control control = controls_.back();
  controls_.pop_back();
  if (!control.was_active && has_drawn_active_control()) return edit::Use::working;
  const Rect area{control.corner - Vec2{0, 3},
                  {control.corner.x + room(), ImGui::GetCursorScreenPos().y - 3}};
  return area.size().y > 0 && area.contains(pointer()) && ImGui::IsWindowHovered() ? edit::Use::touching
                                                                                   : edit::Use::none;
}

bool WindowForm::own_editor(Session& session, std::size_t chain, std::string_view key) {
  return edit_in_window(session, chain, key);
}

bool WindowForm::own_editor(Session& session, std::string_view path) {
  if (path == "ground") edit_ground(session);
  if (path == "map") edit_map(session, false);
  return path == "ground" || path == "map";
}

}  // namespace ui
