#include "play/variations.hpp"

#include <algorithm>

#include "scene/sweep.hpp"
#include "scene/tracks.hpp"

namespace play {
namespace {

void add_sweep(const scene::Scene& scene, std::vector<Variation>& variations) {
  const World& world = scene.world;
  const auto& [field, values] = scene.sweep->variable;
  const scene::FieldKind kind = scene::kind_at(scene, field);
  const auto chain = scene::swept_chain(scene);
  for (const scene::Value& value : values) {
    scene::Scene varied = scene::swept(scene, {{field, value.json}});
    Variation& variation =
        variations.emplace_back(Variation{before_start(std::make_shared<World>(std::move(varied.world)))});
    // Nothing else in an overlay says what is swept.
    const bool names_field = variations.size() == 1 && scene.sweep->as == scene::SweepAs::overlay;
    const std::string label =
        names_field ? scene::setting_label(kind, value) : scene::value_label(kind, value);
    if (field == "time") variation.time = varied.view.time;
    for (std::size_t i = 0; i < world.chains.size(); ++i) {
      const bool changes = !chain || scene::trunk_of(world, i) == scene::trunk_of(world, *chain);
      variation.labels.push_back(changes ? label : "");
    }
  }
}

void add_pinned(const World& world, std::vector<Variation>& variations) {
  if (std::ranges::none_of(world.chains, [](const Chain& chain) { return ghost_of(chain).has_value(); }))
    return;
  World pinned = world;
  std::vector<std::string> labels;
  for (Chain& chain : pinned.chains) {
    if (chain.pinned) drop_tracks(pinned, labels.size(), scene::is_of_tuning);
    labels.emplace_back(ghost_of(chain) ? scene::pinned_title(chain) : "");
    chain.tuning = ghost_of(chain).value_or(chain.tuning);
  }
  variations.push_back(
      {before_start(std::make_shared<World>(std::move(pinned))), std::move(labels), std::nullopt, true});
}

}  // namespace

std::vector<Variation> variations_of(const scene::Scene& scene) {
  std::vector<Variation> variations;
  if (scene.sweep && scene.sweep->as != scene::SweepAs::chart) add_sweep(scene, variations);
  add_pinned(scene.world, variations);
  return variations;
}

int index_in(const Variation& variation, const World& world, int index) {
  return frame_at(*variation.frame.world, variation.time.value_or(index / world.rate));
}

std::optional<std::size_t> twin_of(const Variation& variation, const World& world, std::size_t chain) {
  if (chain >= variation.labels.size() || variation.labels[chain].empty()) return std::nullopt;
  return scene::find_named(variation.frame.world->chains, world.chains[chain].name);
}

}  // namespace play
