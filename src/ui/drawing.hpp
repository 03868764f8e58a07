#pragma once

// What the widget sources share: conversions, and drawing inside the last item.

#include <imgui.h>

#include "ui/widgets.hpp"

namespace ui {

inline constexpr double row_height = 26;
inline constexpr float rounding = 5;

inline ImVec2 im(const Vec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 vec(const ImVec2& v) { return {v.x, v.y}; }
inline ImU32 packed(Color c) { return IM_COL32(c.r, c.g, c.b, c.a); }
inline Vec2 pointer() { return vec(ImGui::GetIO().MousePos); }
inline Rect item_box() { return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())}; }

inline double width_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

inline void fill(const Rect& area, Color color, float corners = rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(im(area.low), im(area.high), packed(color), corners);
}

/// One line, cut short to fit. `align` is 0 for the left, 0.5 for the middle and 1 for the right.
void draw_text(const Rect& area, std::string_view words, Color color, double align = 0);

/// An invisible control. True on a click.
bool area_button(std::string_view label, const Vec2& size);

/// Lighter under the pointer.
Color responding(Color color);

}  // namespace ui
