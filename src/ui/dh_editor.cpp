// A robot's Denavit-Hartenberg table.

#include "scene/robots.hpp"
#include "ui/chain_editor.hpp"
#include "ui/drawing.hpp"

namespace ui {
namespace {

constexpr double cell_gap = 3;
constexpr double side_width = 26;

void headings(std::span<const std::string_view> names, double width) {
  ImGui::Dummy(im({room(), 14}));
  const Rect line = item_box();
  push_type(Type::small);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const double left = line.low.x + side_width + cell_gap + static_cast<double>(i) * (width + cell_gap);
    draw_text({{left, line.low.y}, {left + width, line.high.y}}, names[i], theme().muted, 0.5);
  }
  pop_type();
}

void row_number(std::size_t number) {
  ImGui::Dummy(im({side_width, row_height}));
  draw_text(item_box(), std::to_string(number), theme().muted, 0.5);
}

void cell(const scene::Field& field, double& value, double width) {
  scene::Info info = field.info;
  info.slider.reset();
  ImGui::SameLine(0, cell_gap);
  number_cell(info.key, info, value, width);
}

void parameter_rows(const scene::List& rows, scene::DhTable& table) {
  const bool modified = table.convention == scene::DhConvention::modified;
  const std::string_view standard_names[]{"θ (°)", "d (m)", "a (m)", "α (°)"};
  const std::string_view modified_names[]{"α (°)", "a (m)", "d (m)", "θ (°)"};
  const double width = std::floor((room() - side_width) / 4 - cell_gap);
  headings(modified ? modified_names : standard_names, width);
  for (std::size_t i = 0; i < std::min(rows.size, most_rows); ++i) {
    const Scope row(std::to_string(i + 1));
    const scene::Fields fields = members_of(rows.at(i));
    row_number(i + 1);
    for (const std::string_view key :
         modified ? std::array{"alpha", "a", "d", "theta"} : std::array{"theta", "d", "a", "alpha"}) {
      const scene::Field& field = scene::member(fields, key);
      cell(field, *std::get<double*>(field.slot), width);
    }
  }
}

void joint_rows(const scene::List& rows, scene::Chain& chain) {
  const std::string kinds[]{"hinge", "slide"};
  const std::string_view names[]{"type", "min", "max"};
  const double width = std::floor((room() - side_width) / 3 - cell_gap);
  headings(names, width);
  for (std::size_t i = 0; i < std::min(rows.size, most_rows); ++i) {
    const Scope scope(std::to_string(i + 1));
    scene::DhRow& row = chain.dh->rows[i];
    const scene::Fields fields = members_of(rows.at(i));
    row_number(i + 1);
    ImGui::SameLine(0, cell_gap);
    const auto picked = dropdown("Type", kinds, kinds[static_cast<int>(row.type)], width,
                                 scene::member(fields, "type").info.help);
    const scene::Pair before = range_of(row);
    scene::Pair range = before;
    cell(scene::member(fields, "min"), range[0], width);
    cell(scene::member(fields, "max"), range[1], width);
    // One end pushes the other.
    if (range[0] != before[0]) std::tie(row.min, row.max) = std::pair(range[0], std::max(range[0], range[1]));
    if (range[1] != before[1]) std::tie(row.min, row.max) = std::pair(std::min(range[0], range[1]), range[1]);
    if (!picked || static_cast<scene::DhType>(*picked) == row.type) continue;
    row = {row.a, row.alpha, row.d, row.theta, static_cast<scene::DhType>(*picked)};
    if (row.type == scene::DhType::slide) std::tie(row.min, row.max) = std::pair(0.0, 0.3);
    if (i < chain.values.size()) chain.values[i] = 0;
  }
}

}  // namespace

void edit_dh(const Editor& editor, const scene::Field& field) {
  const Scope scope(field.info.label);
  scene::DhTable& table = *editor.chain.dh;
  const scene::Fields members = members_of(field);
  const auto& rows = std::get<scene::List>(scene::member(members, "rows").slot);
  edit_field(editor.session, scene::member(members, "convention"));
  parameter_rows(rows, table);
  if (disclosure("Types and limits", "Whether each joint turns or slides, and how far."))
    joint_rows(rows, editor.chain);
  const double width = share_of_line(2);
  if (button("Add a joint", "One more row, at the tip.",
             {.width = width, .enabled = table.rows.size() < most_rows}))
    table.rows.push_back({.a = 0.2});
  same_line();
  if (button("Remove the last", "One row fewer.", {.width = width, .enabled = table.rows.size() > 1}))
    table.rows.pop_back();
  edit_field(editor.session, "show.frames");
}

}  // namespace ui
