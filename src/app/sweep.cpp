// The command that prints a sweep's numbers.

#include "tune/sweep.hpp"

#include <algorithm>
#include <cstdio>

#include "app/commands.hpp"
#include "app/meter.hpp"
#include "scene/json.hpp"
#include "scene/names.hpp"
#include "store/files.hpp"

namespace app {
namespace {

constexpr std::size_t max_combinations = 10'000;

/// PATH=V1,V2,... A comma inside brackets, braces or quotes parts nothing.
scene::Variable read_variable(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw UsageError(fmt::format("--vary: expected PATH=V1,V2,..., found \"{}\"", text));
  scene::Variable variable{text.substr(0, equals), {{""}}};
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = equals + 1; i < text.size(); ++i) {
    const char letter = text[i];
    quoted ^= letter == '"' && text[i - 1] != '\\';
    if (!quoted) depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    if (letter == ',' && depth == 0 && !quoted) {
      variable.values.push_back({""});
    } else if (letter != ' ' || !variable.values.back().json.empty()) {
      variable.values.back().json += letter;
    }
  }
  for (scene::Value& value : variable.values) {
    value.json.erase(value.json.find_last_not_of(' ') + 1);
    if (value.json.empty()) throw UsageError(fmt::format("--vary {}: a value is missing", variable.field));
  }
  return variable;
}

/// The last variable changes fastest.
scene::Patch combination(const std::vector<scene::Variable>& variables, std::size_t index) {
  scene::Patch set(variables.size());
  for (std::size_t v = variables.size(); v-- > 0;) {
    const auto& [field, values] = variables[v];
    set[v] = {field, values[index % values.size()].json};
    index /= values.size();
  }
  return set;
}

scene::World world_at(const scene::Scene& scene, const scene::Patch& set, const std::string& chain) {
  try {
    scene::World world = scene::swept(scene, set).world;
    scene::chain_named(world, chain);
    return world;
  } catch (const base::Error& error) {
    throw UsageError(fmt::format("--vary: {}", error.what()));
  }
}

}  // namespace

void sweep(const Options& options) {
  std::vector<scene::Variable> variables;
  std::size_t count = 1;
  for (const std::string& text : options.variables) {
    const scene::Variable variable = read_variable(text);
    if (std::ranges::count(variables, variable.field, &scene::Variable::field) > 0)
      throw UsageError(fmt::format("--vary {}: it is given twice", variable.field));
    variables.push_back(variable);
    if ((count *= variable.values.size()) > max_combinations)
      throw UsageError(
          fmt::format("--vary: there are more combinations than the limit of {}", max_combinations));
  }
  const scene::Scene scene = store::open_scene(options.scene, options.overrides);
  scene::chain_named(scene.world, options.chain);
  for (std::size_t i = 0; i < count; ++i)
    world_at(scene, combination(variables, i), options.chain);  // So that none fails late.

  Meter meter;
  for (std::size_t i = 0; i < count; ++i) {
    meter.show(fmt::format("Combination {} of {}", i + 1, count));
    const scene::Patch set = combination(variables, i);
    const tune::Tally tally = meter.finish(tune::tally(world_at(scene, set, options.chain), options.chain));
    std::string values;
    for (const auto& [path, value] : set)
      values +=
          fmt::format("{}{}: {}", values.empty() ? "" : ", ", scene::quote(path), scene::as_json(value));
    fmt::print(
        R"({{"set": {{{}}}, "solver": "{}", "frames": {}, "unreachable": {}, "reached": {}, "mean_iterations": {}, "worst_error": {}}}{})",
        values, ik::name(tally.solver), tally.frames, tally.unreachable, tally.reached, tally.mean_iterations,
        tally.worst_error, '\n');
    std::fflush(stdout);
  }
}

}  // namespace app
