// Controls made from the table of fields.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "edit/panels/panels.hpp"
#include "edit/sweeps.hpp"
#include "rig/rig.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"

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
  if (std::holds_alternative<scene::Numbers>(value.slot) && form.is_for_authors()) value.info.label = "Value";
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

void key_field(Session& session, const scene::Field& field) {
  scene::Scene& scene = session.scene();
  const auto path = path_to(scene, field);
  if (!path || !can_have_keys(scene.world, *path))
    base::fail("{} must stay the same along the timeline, so it cannot have keys.", field.info.label);
  put_key(scene, *path, scene.view.time);
  scene.view.paused = true;
  notify(session, "Keyed. Go to another time and change it: that makes the next key.");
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

void offer_menu(Form& form, Session& session, const scene::Field& field, bool* pin, std::string_view id) {
  scene::Scene& scene = session.scene();
  if (!field.address || !form.is_for_authors()) return;
  const auto bound = std::ranges::find_if(session.open.bound_controls, [&](const BoundControl& control) {
    return control.address == field.address && control.key == field.info.key;
  });
  const bool is_bound = bound != session.open.bound_controls.end();
  const auto track = is_bound && bound->track < scene.world.tracks.size() ? bound->track : std::nullopt;
  const auto is_now = [&](const auto& key) {
    return std::abs(key.time - scene.view.time) * scene.world.rate < 1;
  };
  if (is_bound)
    form.identify(
        bound->path,
        track ? std::optional(std::ranges::any_of(scene.world.tracks[*track].keys, is_now)) : std::nullopt);
  if (session.open.take && form.is_pointed_at()) {
    if (const auto path = path_to(scene, field)) session.open.pointed_at = scene::Pointer{.on = *path};
  }

  std::vector<std::pair<std::string, std::function<void()>>> items;
  const bool is_number =
      std::holds_alternative<double*>(field.slot) || std::holds_alternative<int*>(field.slot);
  if (is_number && field.info.key != "bend") {
    for (const auto& [name, as] : {std::pair("Sweep as panels", scene::SweepAs::panels),
                                   {"Sweep overlaid", scene::SweepAs::overlay},
                                   {"Sweep as a chart", scene::SweepAs::chart}})
      items.emplace_back(name, [&, as = as] { start_sweep(session, field, as); });
  }
  if (pin)
    items.emplace_back(*pin ? "Unpin its effect" : "Pin its effect in the picture", [&] { *pin = !*pin; });
  items.emplace_back("Key it at this time", [&] { key_field(session, field); });
  if (track)
    items.emplace_back("Remove its keys", [&] {
      scene.world.tracks.erase(scene.world.tracks.begin() + static_cast<std::ptrdiff_t>(*track));
    });
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.first);
  scene::Info info = field.info;
  if (!id.empty()) info.label = id;
  if (const auto picked = form.menu(info, names)) attempt(session, items[*picked].second);
}

bool offer_field(Form& form, Session& session, const scene::Field& field, bool* pin) {
  const scene::Info& info = field.info;
  if (!field.relevant) return false;
  const bool changed = std::visit(
      scene::Overloaded{
          [&](double* value) { return offer_number(form, session, info, *value); },
          [&](int* value) {
            double wide = *value;
            const bool moved = offer_number(form, session, info, wide, true);
            *value = static_cast<int>(wide);
            return moved;
          },
          [&](bool* value) { return form.checkbox(info, *value); },
          [&](std::string* value) { return offer_text(form, session, info, *value); },
          [](scene::Patch*) { return false; },
          [](scene::Value*) { return false; },
          [&](const scene::Choice& choice) { return offer_choice(form, info, choice); },
          [&](const scene::Numbers& numbers) {
            bool moved = false;
            attempt(session, [&] { moved = form.numbers(info, numbers); });
            return moved;
          },
          [&](const scene::Object&) { return offer_members(form, session, field); },
          [&](const scene::List& list) { return offer_list(form, session, info, list); },
          [&](const scene::Optional& optional) { return offer_optional(form, session, info, optional); },
      },
      field.slot);
  const bool is_one_value =
      std::holds_alternative<double*>(field.slot) || std::holds_alternative<int*>(field.slot) ||
      std::holds_alternative<bool*>(field.slot) || std::holds_alternative<scene::Choice>(field.slot) ||
      std::holds_alternative<scene::Numbers>(field.slot);
  if (is_one_value) offer_menu(form, session, field, pin);
  return changed;
}

}  // namespace edit
