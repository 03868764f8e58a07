// Controls for the scene's fields, in the panels that only the window has.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/tracks.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"
#include "ui/window_form.hpp"

namespace ui {
namespace {

constexpr double column_gap = 3;

double column_width(const scene::Numbers& numbers, double width) {
  const auto count = static_cast<double>(numbers.size);
  return std::floor((width - column_gap * (count - 1)) / count);
}

}  // namespace

scene::Field field_at(Session& session, std::string_view path) {
  return scene::find_field(scene::field_of(session.scene()), path);
}

void overlay_groups(Session& session, std::span<const std::string_view> but) {
  struct Group {
    std::string_view title;
    std::vector<std::string_view> keys;
  };
  static const Group groups[]{
      {"The solve", {"loupe", "iterations", "before", "other_solution", "solutions", "input", "blend"}},
      {"Goals and limits", {"targets", "orbits", "poles", "reach", "limits"}},
      {"Angles and frames", {"geometry", "angles", "frames", "probes"}},
      {"The Jacobian", {"jacobian", "matrix", "gain", "ellipse", "null_space", "landscape"}},
      {"Words", {"titles", "notes", "about", "explanation", "joint_numbers", "from_one"}},
      {"Layout", {"grid", "plots", "multiples"}},
      {"Keys", {"pointer", "readouts"}},
      {"The rig", {"mesh", "xray", "skeleton"}}};
  const scene::Fields switches = members_of(field_at(session, "show"));
  for (const Group& group : groups) {
    if (group.keys[0] == "mesh" && !session.scene().world.rig) continue;
    if (group.keys[0] == "pointer" && !has_timeline(session.scene())) continue;
    subheading(group.title);
    for (const std::string_view key : group.keys) {
      if (std::ranges::count(but, key) == 0) edit_field(session, scene::member(switches, key));
    }
  }
}

void column_headings(const scene::Info& info, const scene::Numbers& numbers, double width) {
  constexpr std::string_view axes[]{"x", "y", "z", "w"};
  const std::vector<std::string_view> names =
      numbers.form.starts_with("[t")              ? std::vector<std::string_view>{"time", "x", "y", "z"}
      : info.key == "off"                         ? std::vector<std::string_view>{"from", "to"}
      : info.key == "points" && numbers.size == 2 ? std::vector<std::string_view>{"x", "height"}
                                                  : std::vector(std::begin(axes), std::end(axes));
  ImGui::Dummy(im({width, 14}));
  const Rect line = item_box();
  const double each = column_width(numbers, width);
  push_type(Type::small);
  for (std::size_t i = 0; i < numbers.size; ++i) {
    const double left = line.low.x + static_cast<double>(i) * (each + column_gap);
    const std::string_view unit = names[i] == "time"                        ? "s"
                                  : numbers.size == 4 && names[0] == "time" ? "m"
                                                                            : info.unit;
    draw_text({{left, line.low.y}, {left + each, line.high.y}},
              unit.empty() ? std::string(names[i]) : fmt::format("{} ({})", names[i], unit), theme().muted,
              0.5);
  }
  pop_type();
}

bool edit_numbers(scene::Info info, const scene::Numbers& numbers, double width) {
  const Scope scope(info.label);
  bool changed = false;
  info.slider.reset();
  for (std::size_t i = 0; i < numbers.size; ++i) {
    if (i > 0) ImGui::SameLine(0, column_gap);
    changed |= number_cell(std::to_string(i), info, *numbers.values[i], column_width(numbers, width));
  }
  return changed;
}

bool edit_number(const scene::Info& info, double& value, bool whole) {
  return WindowForm().number(info, value, whole);
}

bool edit_field(Session& session, const scene::Field& field) {
  WindowForm form;
  return edit::offer_field(form, session, field);
}

bool edit_field(Session& session, std::string_view path) {
  return edit_field(session, field_at(session, path));
}

}  // namespace ui
