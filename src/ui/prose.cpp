// Text with bold words and formulas. The pictures' typesetter lays it out, so both show the same.

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "picture/font.hpp"
#include "picture/text.hpp"
#include "ui/drawing.hpp"

namespace ui {
namespace {

/// ImGui sizes a font by its line, and pictures by its em.
double em_of_current_type(bool bold) {
  constexpr std::string_view sample = "MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM";
  return width_of(sample) / picture::text_width(sample, {1, bold});
}

void draw_run(const picture::Text& run, const Vec2& origin, Type regular, Color color) {
  push_type(run.font.bold && regular != Type::heading ? Type::bold : regular);
  const double line = ImGui::GetFontSize() * run.font.size / em_of_current_type(run.font.bold);
  const Vec2 pen = origin + run.origin;
  const Vec2 corner = pen - Vec2{0, line * baseline_share()};
  ImDrawList* list = ImGui::GetWindowDrawList();
  const int first = list->VtxBuffer.Size;
  list->AddText(ImGui::GetFont(), static_cast<float>(line), im(glm::floor(corner)), packed(color),
                run.text.c_str());
  // ImGui draws upright, and from whole points.
  for (int i = first; i < list->VtxBuffer.Size; ++i) {
    ImVec2& at = list->VtxBuffer[i].pos;
    at = im(vec(at) +
            Vec2{glm::fract(corner.x) + (run.font.italic ? picture::italic_slant * (pen.y - at.y) : 0),
                 std::round(glm::fract(corner.y))});
  }
  pop_type();
}

}  // namespace

void prose(std::string_view marked, Color color, Type type, double right_margin) {
  if (marked.empty()) return;
  push_type(type);
  const bool bold = type == Type::bold || type == Type::heading;
  const picture::Font font{em_of_current_type(bold), bold};
  const double line_height = ImGui::GetFontSize();
  pop_type();
  const double width = room() - right_margin;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, type == Type::prose ? 4.0F : 2.0F});
  ImGui::BeginGroup();
  for (const std::string& line : picture::wrap(marked, font, width)) {
    picture::Font fitted = font;
    // A formula cannot be broken.
    fitted.size *= std::min(1.0, width / std::max(1.0, picture::text_width(line, font)));
    const picture::TextBox box = picture::typeset(line, fitted);
    const double above = std::round(std::max(0.8 * line_height, box.ascent));
    ImGui::Dummy(
        im({width, line.empty() ? 0.4 * line_height : above + std::max(0.2 * line_height, box.descent)}));
    if (!ImGui::IsItemVisible()) continue;
    const Vec2 origin = item_box().low + Vec2{0, above};
    for (const picture::Text& run : box.runs) draw_run(run, origin, type, color);
    for (const picture::Line& stroke : box.rules) {
      ImDrawList* list = ImGui::GetWindowDrawList();
      for (const Vec2& point : stroke.points) list->PathLineTo(im(origin + point));
      list->PathStroke(packed(color), 0, static_cast<float>(std::max(1.0, stroke.width)));
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
}

}  // namespace ui
