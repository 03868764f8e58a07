// Controls made from the table of fields.

#include <fmt/format.h>

#include <algorithm>

#include "edit/panels/panels.hpp"
#include "edit/sweeps.hpp"
#include "rig/rig.hpp"

namespace edit {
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

bool offer_text(Form& form, const Session& session, const scene::Info& info, std::string& value) {
  if (!form.is_for_authors()) return false;
  const auto names = names_for(session.scene().world, info);
  if (!names) return form.text(info, value);
  const auto picked = form.choice(info, *names, value.empty() ? no_name : value);
  if (picked) value = *picked == 0 && (*names)[0] == no_name ? "" : (*names)[*picked];
  return picked.has_value();
}

bool offer_choice(Form& form, const scene::Info& info, const scene::Choice& choice) {
  const std::vector<std::string> names(choice.names.begin(), choice.names.end());
  std::optional<std::size_t> picked;
  if (names.size() > 2) {
    picked = form.choice(info, names, names[choice.index]);
  } else if (const Form::Scope scope(form, info.label); form.toggle(info, names, choice.index == 1)) {
    picked = 1 - choice.index;
  }
  if (picked) choice.set(*picked);
  return picked.has_value();
}

bool offer_members(Form& form, Session& session, const scene::Field& field) {
  bool changed = false;
  for (const scene::Field& member : members_of(field)) changed |= offer_field(form, session, member);
  return changed;
}

RowEdit offer_entry(Form& form, Session& session, const scene::Info& info, const scene::Field& entry,
                    bool first) {
  RowEdit edit = RowEdit::none;
  if (const auto* numbers = std::get_if<scene::Numbers>(&entry.slot)) {
    attempt(session, [&] { edit = form.row(info, *numbers, first); });
    return edit;
  }
  if (offer_field(form, session, entry)) edit = RowEdit::changed;
  return form.is_for_authors() && form.button({"Remove", "Removes this entry."}) ? RowEdit::removed : edit;
}

bool offer_list(Form& form, Session& session, const scene::Info& info, const scene::List& list) {
  const std::size_t most_shown = form.is_for_authors() ? 100 : 12;
  if (!form.section(info.label, info.help)) return false;
  const Form::Scope scope(form, info.label);
  bool changed = false;
  for (std::size_t i = 0; i < std::min(list.size, most_shown); ++i) {
    const Form::Scope entry_scope(form, std::to_string(i));
    const RowEdit edit = offer_entry(form, session, info, list.at(i), i == 0);
    changed |= edit != RowEdit::none;
    if (edit != RowEdit::removed) continue;
    list.erase(i);
    return true;
  }
  if (list.size > most_shown)
    form.words(fmt::format("And {} more, in the scene file.", list.size - most_shown), Tone::muted,
               Voice::small);
  if (!form.is_for_authors() || list.size >= info.max_size ||
      !form.button({"Add", "Adds an entry at the end."}))
    return changed;
  list.repeat_last();
  return true;
}

bool offer_optional(Form& form, Session& session, const scene::Info& info, const scene::Optional& optional) {
  bool present = optional.present;
  const bool is_number = info.slider.has_value();
  const bool toggled = (form.is_for_authors() || is_number) && form.checkbox(info, present);
  if (!present) {
    if (toggled) optional.clear();
    return toggled;
  }
  const Form::Scope scope(form, info.label);
  scene::Field value = optional.open();
  if (std::holds_alternative<scene::Choice>(value.slot)) value.info.label = "Which";
  if (!std::holds_alternative<scene::Object>(value.slot)) return offer_field(form, session, value) || toggled;
  for (const scene::Field& member : members_of(value)) {
    const auto* text = std::get_if<std::string*>(&member.slot);
    const auto names = text && (*text)->empty() && member.info.required
                           ? names_for(session.scene().world, member.info)
                           : std::nullopt;
    if (names && !names->empty()) **text = names->front();
  }
  return offer_members(form, session, value) || toggled;
}

}  // namespace

scene::Fields members_of(const scene::Field& field) {
  if (const auto* optional = std::get_if<scene::Optional>(&field.slot))
    return optional->present ? members_of(optional->open()) : scene::Fields{};
  return std::get<scene::Object>(field.slot).fields();
}

bool offer_number(Form& form, Session& session, const scene::Info& info, double& value, bool whole) {
  bool changed = false;
  attempt(session, [&] { changed = form.number(info, value, whole); });
  return changed;
}

void offer_menu(Form& form, Session& session, const scene::Info& info, const void* address, bool* pin) {
  std::vector<std::string> items{"Sweep as panels", "Sweep overlaid", "Sweep as a chart"};
  if (pin) items.emplace_back(*pin ? "Unpin its effect" : "Pin its effect in the picture");
  const auto picked = form.menu(info, items);
  if (picked && *picked == 3) {
    *pin = !*pin;
  } else if (picked) {
    attempt(session, [&] { start_sweep(session, address, static_cast<scene::SweepAs>(*picked)); });
  }
}

bool offer_field(Form& form, Session& session, const scene::Field& field, bool* pin) {
  const scene::Info& info = field.info;
  if (!field.relevant) return false;
  return std::visit(
      scene::Overloaded{
          [&](double* value) {
            const bool changed = offer_number(form, session, info, *value);
            offer_menu(form, session, info, value, pin);
            return changed;
          },
          [&](int* value) {
            double wide = *value;
            const bool changed = offer_number(form, session, info, wide, true);
            *value = static_cast<int>(wide);
            offer_menu(form, session, info, value, pin);
            return changed;
          },
          [&](bool* value) { return form.checkbox(info, *value); },
          [&](std::string* value) { return offer_text(form, session, info, *value); },
          [](scene::Patch*) { return false; },
          [](scene::Value*) { return false; },
          [&](const scene::Choice& choice) { return offer_choice(form, info, choice); },
          [&](const scene::Numbers& numbers) {
            bool changed = false;
            attempt(session, [&] { changed = form.numbers(info, numbers); });
            return changed;
          },
          [&](const scene::Object&) { return offer_members(form, session, field); },
          [&](const scene::List& list) { return offer_list(form, session, info, list); },
          [&](const scene::Optional& optional) { return offer_optional(form, session, info, optional); },
      },
      field.slot);
}

}  // namespace edit
