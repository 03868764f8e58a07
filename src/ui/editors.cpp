// Controls made from the table of fields.

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "rig/rig.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

constexpr std::string_view no_name = "(none)";

/// What a text field that refers to something may hold; nothing for free text.
std::optional<std::vector<std::string>> names_for(const scene::World& world, const scene::Info& info) {
  const std::string_view key = info.key;
  std::vector<std::string> names;
  if (!info.required && key != "root" && key != "tip") names.emplace_back(no_name);
  if (key == "chain" || key == "same_as") {
    for (const scene::Chain& chain : world.chains) names.push_back(chain.name);
  } else if (key == "prop") {
    for (const scene::Prop& prop : world.props) names.push_back(prop.name);
  } else if (key == "body") {
    for (const scene::Body& body : world.bodies) names.push_back(body.name);
  } else if (key == "clip" && world.rig) {
    for (const rig::Clip& clip : world.rig->data->clips) names.push_back(clip.name);
  } else if ((key == "joint" || key == "carries" || key == "root" || key == "tip") && world.rig) {
    for (const int joint : world.rig->data->joints)
      names.push_back(world.rig->data->skeleton.nodes[joint].name);
  } else {
    return std::nullopt;
  }
  return names;
}

bool edit_text(const Session& session, const scene::Info& info, std::string& value) {
  label(info.label, info.help);
  const auto names = names_for(session.scene().world, info);
  if (!names) return text_input(info.label, value);
  const auto picked = dropdown(info.label, *names, value.empty() ? no_name : value);
  if (picked) value = *picked == 0 && (*names)[0] == no_name ? "" : (*names)[*picked];
  return picked.has_value();
}

bool edit_choice(const scene::Info& info, const scene::Choice& choice) {
  label(info.label, info.help);
  const std::vector<std::string> names(choice.names.begin(), choice.names.end());
  std::optional<std::size_t> picked;
  if (names.size() > 2) {
    picked = dropdown(info.label, names, names[choice.index]);
  } else {
    const Scope scope(info.label);
    picked = segments(names, choice.index, info.help);
  }
  if (picked) choice.set(*picked);
  return picked.has_value();
}

bool edit_members(const Session& session, const scene::Field& field) {
  bool changed = false;
  for (const scene::Field& member : members_of(field)) changed |= edit_field(session, member);
  return changed;
}

bool edit_list(const Session& session, const scene::Info& info, const scene::List& list) {
  constexpr std::size_t most_shown = 100;
  constexpr double remove_width = 26;
  if (!disclosure(info.label, info.help)) return false;
  const Scope scope(info.label);
  bool changed = false;
  for (std::size_t i = 0; i < std::min(list.size, most_shown); ++i) {
    const Scope entry_scope(std::to_string(i));
    const scene::Field entry = list.at(i);
    if (const auto* numbers = std::get_if<scene::Numbers>(&entry.slot)) {
      changed |= edit_numbers(info, *numbers, room() - remove_width - 6);
      same_line();
    } else {
      changed |= std::holds_alternative<scene::Object>(entry.slot) ? edit_members(session, entry)
                                                                   : edit_field(session, entry);
    }
    const bool in_row = std::holds_alternative<scene::Numbers>(entry.slot);
    if (button(in_row ? "×" : "Remove", "Removes this entry.", {.width = in_row ? remove_width : 0})) {
      list.erase(i);
      return true;
    }
    if (!in_row) rule();
  }
  if (list.size > most_shown) hint(fmt::format("And {} more, in the scene file.", list.size - most_shown));
  if (list.size >= info.max_size || !button("Add", "Adds an entry at the end.")) return changed;
  list.repeat_last();
  return true;
}

bool edit_optional(const Session& session, const scene::Info& info, const scene::Optional& optional) {
  bool present = optional.present;
  const bool toggled = checkbox(info.label, info.help, present);
  if (!present) {
    if (toggled) optional.clear();
    return toggled;
  }
  const Scope scope(info.label);
  scene::Field value = optional.open();
  if (std::holds_alternative<scene::Choice>(value.slot)) value.info.label = "Which";
  if (!std::holds_alternative<scene::Object>(value.slot)) return edit_field(session, value) || toggled;
  for (const scene::Field& member : members_of(value)) {
    const auto* text = std::get_if<std::string*>(&member.slot);
    const auto names = text && (*text)->empty() && member.info.required
                           ? names_for(session.scene().world, member.info)
                           : std::nullopt;
    if (names && !names->empty()) **text = names->front();
  }
  return edit_members(session, value) || toggled;
}

}  // namespace

scene::Field field_at(Session& session, std::string_view path) {
  return scene::find_field(scene::field_of(session.scene()), path);
}

scene::Fields members_of(const scene::Field& field) {
  if (const auto* optional = std::get_if<scene::Optional>(&field.slot))
    return optional->present ? members_of(optional->open()) : scene::Fields{};
  return std::get<scene::Object>(field.slot).fields();
}

scene::Fields overlay_switches(Session& session) {
  scene::Fields switches = members_of(field_at(session, "show"));
  std::erase_if(switches, [&](const scene::Field& field) {
    const std::string_view key = field.info.key;
    return !session.scene().world.rig && (key == "mesh" || key == "xray" || key == "skeleton");
  });
  return switches;
}

bool edit_numbers(scene::Info info, const scene::Numbers& numbers, double width) {
  const Scope scope(info.label);
  const auto count = static_cast<double>(numbers.size);
  bool changed = false;
  info.unit = "";
  info.slider.reset();
  for (std::size_t i = 0; i < numbers.size; ++i) {
    if (i > 0) ImGui::SameLine(0, 3);
    const std::string name = std::to_string(i);
    info.label = name;
    changed |= number(info, *numbers.values[i], false, std::floor((width - 3 * (count - 1)) / count));
  }
  return changed;
}

bool edit_number(const scene::Info& info, double& value, bool whole) {
  label(info.label, info.help);
  return number(info, value, whole);
}

bool edit_field(const Session& session, const scene::Field& field) {
  const scene::Info& info = field.info;
  if (!field.relevant) return false;
  return std::visit(
      scene::Overloaded{
          [&](double* value) { return edit_number(info, *value); },
          [&](int* value) {
            double wide = *value;
            const bool changed = edit_number(info, wide, true);
            *value = static_cast<int>(wide);
            return changed;
          },
          [&](bool* value) { return checkbox(info.label, info.help, *value); },
          [&](std::string* value) { return edit_text(session, info, *value); },
          [&](scene::Patch*) { return false; },
          [&](const scene::Choice& choice) { return edit_choice(info, choice); },
          [&](const scene::Numbers& numbers) {
            label(info.label, info.help);
            return edit_numbers(info, numbers, room());
          },
          [&](const scene::Object&) { return edit_members(session, field); },
          [&](const scene::List& list) { return edit_list(session, info, list); },
          [&](const scene::Optional& optional) { return edit_optional(session, info, optional); },
      },
      field.slot);
}

bool edit_field(Session& session, std::string_view path) {
  return edit_field(session, field_at(session, path));
}

}  // namespace ui
