#include "tune/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "play/play.hpp"
#include "scene/json.hpp"
#include "scene/tracks.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

std::string curve_label(const scene::World& world, const std::string& chain, std::string label,
                        std::string_view field) {
  const auto index = scene::find_named(world.chains, chain);
  if (!index || !(field.ends_with(".solver") || field.ends_with(".variant"))) return label;
  const scene::Tuning& tuning = world.chains[*index].tuning;
  const ik::SolverInfo& solver = ik::solver_info(tuning.solver, tuning.variant);
  return field.ends_with(".solver") ? std::string(solver.title)
                                    : fmt::format("{} {}", ik::title(solver.variant), solver.title);
}

/// None unless the setting has a slider, and the solver takes it.
std::optional<scene::FieldKind> slider_of(const scene::World& world, const std::string& chain,
                                          std::string_view key) {
  scene::Scene trial{.world = world};
  const std::string path =
      fmt::format("chains.{}.{}", scene::trunk_of(world, *scene::find_named(world.chains, chain)), key);
  const scene::Field field = scene::find_field(scene::field_of(trial), path);
  const auto* optional = std::get_if<scene::Optional>(&field.slot);
  if (!field.relevant || (optional && !optional->present)) return std::nullopt;
  return scene::kind_at(trial, path);
}

void set_setting(scene::World& world, const std::string& chain, std::string_view key, double value) {
  const std::size_t trunk = scene::trunk_of(world, *scene::find_named(world.chains, chain));
  drop_tracks(world, trunk, [&](std::string_view keyed) { return keyed == key; });
  scene::read_json(scene::find_field(scene::field_of(world.chains[trunk]), key), fmt::format("{}", value));
}

}  // namespace

base::Job<Tally> tally(scene::World world, std::string chain, double bound, base::Stop stop) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world_for(world, chain)));
  const auto index = scene::find_named(frame.world->chains, chain);
  if (!index) base::fail("the sweep leaves no chain named \"{}\"", chain);
  const play::ChainFrame& state = frame.chains[*index];
  Tally sum{.frames = play::frame_count(world)};
  for (int k = 0; k < sum.frames; ++k) {
    play::play_frame(frame, k, {}, stop);
    co_await base::Pause();
    const play::Result& result = state.result;
    sum.solver = state.settings.solver;
    sum.unreachable += play::out_of_reach(result);
    if (play::out_of_reach(result)) continue;
    sum.reached += result.status == ik::Status::reached;
    sum.within += result.error <= bound;
    sum.mean_iterations += result.iterations;
    sum.worst_error = std::max(sum.worst_error, result.error);
  }
  sum.mean_iterations /= std::max(1, sum.frames - sum.unreachable);
  co_return sum;
}

base::Job<Chart> chart(scene::Scene scene, std::string chain, base::Stop stop) {
  const scene::Sweep sweep = *scene.sweep;
  Chart made{sweep, scene::kind_at(scene, sweep.variable.field), chain};
  for (std::size_t c = 0; c < (sweep.curves ? sweep.curves->values.size() : 1); ++c) {
    scene::Patch set;
    Chart::Curve curve;
    if (sweep.curves) {
      const std::string& field = sweep.curves->field;
      const scene::Value& value = sweep.curves->values[c];
      set.emplace_back(field, value.json);
      const scene::FieldKind kind = scene::kind_at(scene, field);
      curve.label =
          curve_label(scene::swept(scene, set).world, chain, scene::setting_label(kind, value), field);
    }
    set.emplace_back(sweep.variable.field, "");
    for (const scene::Value& value : sweep.variable.values) {
      set.back().second = value.json;
      const scene::World world = scene::swept(scene, set).world;
      const Tally sum = co_await tally(world, chain, 0, stop);
      curve.tallies.push_back(sum);
    }
    made.curves.push_back(std::move(curve));
  }
  co_return made;
}

base::Job<SliderCurves> slider_curves(scene::World world, std::string chain, double bound, base::Stop stop) {
  constexpr int points = 17;
  static constexpr std::string_view keys[]{"tolerance", "iterations", "soften",   "max_turn",
                                           "damping",   "step_size",  "max_speed"};
  world = world_for(world, chain);
  SliderCurves made{chain};
  for (const std::string_view key : keys) {
    const std::optional<scene::FieldKind> kind = slider_of(world, chain, key);
    if (!kind) continue;
    SliderCurve curve{key, scene::spread_values(*kind, 0, points)};
    scene::World trial = world;
    for (const double value : curve.values) {
      set_setting(trial, chain, key, value);
      const Tally sum = co_await tally(trial, chain, bound, stop);
      curve.tallies.push_back(sum);
    }
    made.curves.push_back(std::move(curve));
  }
  co_return made;
}

}  // namespace tune
