#include "scene/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/check.hpp"
#include "scene/engines.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"
#include "scene/units.hpp"

namespace scene {
namespace {

void check_variable(const Scene& scene, const Variable& variable, std::string_view place) {
  if (variable.values.empty()) base::fail("{}.values: there must be at least one", place);
  for (std::size_t i = 0; i < variable.values.size(); ++i) {
    try {
      swept(scene, {{variable.field, variable.values[i].json}});
    } catch (const base::Error& error) {
      base::fail("{}.values.{}: {}", place, i, error.what());
    }
  }
}

}  // namespace

Scene swept(Scene scene, const Patch& values) {
  scene.sweep.reset();
  scene.lesson.reset();
  for (const auto& [path, value] : values) {
    for (const std::string_view fixed :
         {"sweep", "lesson", "figure", "version", "rig.file", "rig.clip_file"}) {
      if (is_within(path, fixed) || is_within(fixed, path))
        base::fail("{}: a sweep cannot vary this field", path);
    }
  }
  for (const auto& [path, value] : values) set_throughout(scene, path, value);
  const auto sets = [&](std::size_t chain, std::string_view key) {
    return std::ranges::any_of(
        values, [&](const auto& set) { return into_chain(scene.world, set.first) == std::pair(chain, key); });
  };
  for (std::size_t i = 0; i < scene.world.chains.size(); ++i) {
    Chain& chain = scene.world.chains[i];
    if (in_engine(chain.tuning) && sets(i, "variant") && !sets(i, "solver"))
      chain.tuning = with_variant(scene.world, chain, chain.tuning.variant);
  }
  complete(scene);
  return scene;
}

void check_sweep(const Scene& scene) {
  check_variable(scene, scene.sweep->variable, "sweep");
  if (scene.sweep->curves) check_variable(scene, *scene.sweep->curves, "sweep.curves");
}

std::optional<std::size_t> swept_chain(const Scene& scene) {
  const auto inside = scene.sweep ? into_chain(scene.world, scene.sweep->variable.field) : std::nullopt;
  return inside ? std::optional(inside->first) : std::nullopt;
}

FieldKind kind_at(Scene scene, std::string_view path) {
  Field field = find_field(field_of(scene), path);
  if (const auto* optional = std::get_if<Optional>(&field.slot)) field = optional->open();
  const bool whole = std::holds_alternative<int*>(field.slot);
  // A sweep holds the scene's own values, which an engine may state the other way round.
  if (const auto inside = into_chain(scene.world, path)) {
    Tuning& tuning = scene.world.chains[inside->first].tuning;
    if (const Parameter* parameter = parameter_of(tuning, inside->second); parameter && parameter->reversed) {
      tuning.variant = ik::Variant::iklab;
      return kind_at(scene, path);
    }
  }
  return {field.info, whole || std::holds_alternative<double*>(field.slot), whole};
}

std::optional<double> number_in(const Value& value) { return base::to_number(value.json); }

std::string value_label(const FieldKind& kind, const Value& value) {
  if (const auto number = number_in(value)) return value_text(kind.info, *number);
  if (value.json.starts_with('"')) return value.json.substr(1, value.json.size() - 2);
  return value.json == "true"    ? "on"
         : value.json == "false" ? "off"
         : value.json == "null"  ? "none"
                                 : value.json;
}

std::string setting_label(const FieldKind& kind, const Value& value) {
  return std::string(kind.info.label) + (kind.is_number ? " " : ": ") + value_label(kind, value);
}

std::vector<double> spread_values(const FieldKind& kind, double present, int count) {
  Info info = kind.info;
  const double half = present == 0 ? 1 : std::abs(present) / 2;
  if (!info.slider) info.slider = {{present - half, present + half}};
  std::vector<double> values;
  for (int i = 0; i < count; ++i) {
    const double value = slider_value(info, i / (count - 1.0));
    values.push_back(std::clamp(kind.whole ? std::round(value) : value, info.range.min, info.range.max));
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace scene
