#include "edit/sweeps.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "edit/commands.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/sweep.hpp"
#include "scene/units.hpp"

namespace edit {
namespace {

bool can_take(const scene::Scene& scene, const std::string& field, const scene::Value& value) {
  try {
    scene::swept(scene, {{field, value.json}});
    return true;
  } catch (const base::Error&) {
    return false;
  }
}

std::vector<scene::Value> usual_values(scene::Scene scene, const std::string& field, scene::SweepAs as) {
  const double present =
      scene::number_in({scene::write_json(scene::find_field(scene::field_of(scene), field))}).value_or(0);
  scene::FieldKind kind = scene::kind_at(scene, field);
  if (kind.info.slider) kind.info.slider->max = std::max(kind.info.slider->max, present);
  std::vector<scene::Value> values;
  for (const double number : scene::spread_values(kind, present, as == scene::SweepAs::chart ? 13 : 3)) {
    const scene::Value value{scene::as_json(fmt::format("{}", number))};
    if (can_take(scene, field, value)) values.push_back(value);
  }
  return values;
}

}  // namespace

void start_sweep(Session& session, const scene::Field& field, scene::SweepAs as) {
  scene::Scene& scene = session.scene();
  const auto path = scene::path_to(scene, field);
  const std::vector<scene::Value> values =
      path ? usual_values(scene, *path, as) : std::vector<scene::Value>();
  if (values.empty()) base::fail("A sweep cannot vary this number.");
  scene.sweep = {{*path, values}, as};
  scene.view.step.reset();
  if (const auto chain = scene::swept_chain(scene)) select(session, *chain);
}

void show_sweep_as(scene::Scene& scene, scene::SweepAs as) {
  auto& [field, values] = scene.sweep->variable;
  if (scene::kind_at(scene, field).is_number && values == usual_values(scene, field, scene.sweep->as))
    values = usual_values(scene, field, as);
  scene.sweep->as = as;
}

std::string values_text(const scene::Scene& scene) {
  const auto& [field, values] = scene.sweep->variable;
  const scene::FieldKind kind = scene::kind_at(scene, field);
  std::string text;
  for (const scene::Value& value : values)
    text.append(text.empty()     ? ""
                : kind.is_number ? ", "
                                 : "; ")
        .append(kind.is_number ? scene::value_label(kind, value) : value.json);
  return text;
}

std::vector<scene::Value> read_values(const scene::Scene& scene, std::string_view text) {
  const scene::FieldKind kind = scene::kind_at(scene, scene.sweep->variable.field);
  // Whoever writes a decimal comma parts the values with semicolons.
  const char between = !kind.is_number || text.find(';') != std::string_view::npos ? ';' : ',';
  std::vector<scene::Value> values;
  while (text.find_first_not_of(' ') != std::string_view::npos) {
    text.remove_prefix(text.find_first_not_of(' '));
    const std::string_view part = text.substr(0, text.find(between));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    values.push_back({scene::as_json(kind.is_number && part != "none"
                                         ? fmt::format("{}", scene::parse_value(kind.info, part))
                                     : part == "none" ? "null"
                                                      : std::string(part))});
  }
  if (values.size() > scene::max_panels) base::fail("A sweep has at most {} values.", scene::max_panels);
  return values;
}

scene::Variable curves_for(const scene::Scene& scene, std::size_t chain, std::string_view key) {
  scene::Variable variable{fmt::format("chains.{}.{}", scene.world.chains[chain].name, key)};
  scene::Scene trial = scene;
  const scene::Field field = scene::find_field(scene::field_of(trial), variable.field);
  for (const std::string_view name : std::get<scene::Choice>(field.slot).names) {
    const scene::Value value{scene::quote(name)};
    const bool other_job =
        name == "script" || (key == "solver" && (name == "look-at") != looks(scene.world.chains[chain]));
    if (!other_job && can_take(scene, variable.field, value)) variable.values.push_back(value);
  }
  return variable;
}

}  // namespace edit
