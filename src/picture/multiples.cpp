// Small multiples: a panel for each chain, or for each value of a sweep, all with one camera.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "picture/panels.hpp"
#include "picture/plots.hpp"
#include "play/readout.hpp"
#include "scene/patch.hpp"

namespace picture {
namespace {

constexpr double narrow_panel = 170;  // A result takes two lines in it.

double multiple_heading(const scene::Scene& scene, double cell_width) {
  return !scene.show.titles ? 0 : heading_pitch * (cell_width < narrow_panel ? 2.5 : 1.5);
}

/// The chains that the scene asks a panel for.
std::vector<std::size_t> wanted_multiples(const scene::Scene& scene) {
  std::vector<std::size_t> chains;
  for (std::size_t i = 0; i < scene.world.chains.size() && scene.show.multiples && !scene.view.step; ++i) {
    if (!scene.world.chains[i].attach) chains.push_back(i);
  }
  return chains;
}

bool sweeps_in_panels(const scene::Scene& scene) {
  return scene.sweep && scene.sweep->as == scene::SweepAs::panels && !scene.view.step;
}

/// The one tree of chains that a sweep's panels show, if they leave out others.
std::optional<std::size_t> swept_tree(const scene::Scene& scene) {
  const auto chain = sweeps_in_panels(scene) ? scene::swept_chain(scene) : std::nullopt;
  if (!chain || scene.world.chains.size() == 1) return std::nullopt;
  const std::size_t trunk = scene::trunk_of(scene.world, *chain);
  const bool in_loop =
      std::ranges::any_of(scene.world.chains, [](const scene::Chain& any) { return closes_loop(any); });
  return has_title(scene.world.chains[trunk]) && !in_loop ? std::optional(trunk) : std::nullopt;
}

scene::Camera panel_camera(const scene::Scene& scene) {
  const auto tree = swept_tree(scene);
  if (!tree) return *scene.view.camera;
  scene::Scene alone{.world = tune::world_for(scene.world, scene.world.chains[*tree].name),
                     .up = scene.up,
                     .show = scene.show};
  alone.view.camera = scene.view.camera;
  return fit_camera(alone);
}

void draw_panel(Canvas canvas, const std::string& title, Color color, std::optional<std::size_t> chain,
                std::span<const play::Variation> panels = {}) {
  auto& spots = canvas.picture.hotspots;
  const auto first = std::ssize(spots);
  open_panel(canvas);
  draw_stage(canvas);
  draw_loupes(
      canvas,
      {canvas.area.low + Vec2{0, multiple_heading(canvas.scene, canvas.area.size().x) + 8}, canvas.area.high},
      panels);
  std::vector<HeadingLine> heading{
      {title, {14, true}, color},
      {chain ? play::result_text(canvas.frame.chains[*chain]) : "", {12}, canvas.theme.muted}};
  if (const std::size_t dot = heading[1].text.find(" · ");
      dot != std::string::npos && canvas.area.size().x < narrow_panel)
    heading[1].text.replace(dot, std::string_view(" · ").size(), "\n");
  if (!canvas.scene.show.titles) heading.clear();
  close_panel(canvas, heading);
  spots.erase(std::remove_if(spots.begin() + first, spots.end(),
                             [&](const Hotspot& spot) { return !canvas.area.contains(spot.from); }),
              spots.end());
}

void draw_sweep(const Canvas& whole, const std::vector<std::pair<Rect, Projection>>& panels) {
  const auto& [field, values] = whole.scene.sweep->variable;
  const scene::FieldKind kind = scene::kind_at(whole.scene, field);
  const auto chain = chain_of_interest(whole.scene);
  for (std::size_t i = 0; i < std::min(values.size(), whole.variations.size()); ++i) {
    const play::Frame& frame = whole.variations[i].frame;
    scene::Scene varied = scene::swept(whole.scene, {{field, values[i].json}});
    // Without the loupe, nothing would tell these panels apart.
    varied.show.loupe |=
        field.starts_with("chains.") && (kind.info.key == "tolerance" || kind.info.key == "iterations");
    Subject subject = whole.with(varied, frame);
    subject.variations = {};
    const Rect& cell = panels[i].first;
    const Projection projection =
        scene::is_within(field, "camera") && varied.view.camera
            ? projection_for(varied, without_margins(cell, multiple_heading(varied, cell.size().x)))
            : panels[i].second;
    const bool same_chains = frame.chains.size() == whole.frame.chains.size();
    if (!same_chains) subject.editing = nullptr;
    draw_panel({subject,
                whole.picture,
                cell,
                projection,
                {},
                {},
                same_chains ? swept_tree(whole.scene) : std::nullopt},
               scene::setting_label(kind, values[i]), variation_color(whole.theme, whole.variations, i),
               same_chains && chain < frame.chains.size() ? chain : std::nullopt, whole.variations);
  }
}

}  // namespace

std::size_t panel_count(const scene::Scene& scene) {
  if (sweeps_in_panels(scene)) return scene.sweep->variable.values.size();
  const std::size_t count = wanted_multiples(scene).size();
  const bool charted = scene.sweep && scene.sweep->as == scene::SweepAs::chart;
  return count < 2 || count > scene::max_panels || charted ? 0 : count;
}

void note_too_many_multiples(Picture& picture, const scene::Scene& scene) {
  if (const std::size_t count = wanted_multiples(scene).size(); count > scene::max_panels)
    picture.omissions.push_back(
        fmt::format("show.multiples: there are {} chains, but at most {} panels, so all are drawn in one.",
                    count, scene::max_panels));
}

std::vector<std::pair<Rect, Projection>> lay_out_multiples(const scene::Scene& scene, const Rect& area) {
  const auto heading = [&](double cell_width) { return multiple_heading(scene, cell_width); };
  const scene::Camera camera = panel_camera(scene);
  std::vector<std::pair<Rect, Projection>> panels;
  for (const Rect& cell : best_grid(area.inset(3), static_cast<int>(panel_count(scene)), camera, heading))
    panels.emplace_back(cell.inset(3),
                        projection_for(camera, scene.up, without_margins(cell, heading(cell.size().x))));
  return panels;
}

void draw_multiples(const Canvas& whole, const Rect& area) {
  const auto panels = lay_out_multiples(whole.scene, area);
  if (sweeps_in_panels(whole.scene)) return draw_sweep(whole, panels);
  const std::vector<std::size_t> chains = wanted_multiples(whole.scene);
  for (std::size_t i = 0; i < chains.size() && chains[i] < whole.frame.chains.size(); ++i) {
    const scene::Chain& chain = whole.world().chains[chains[i]];
    draw_panel({whole, whole.picture, panels[i].first, panels[i].second, {}, whole.blamed, chains[i]},
               base::marked(scene::title_of(chain), whole.scene.maths), chain_color(whole.theme, chain),
               chains[i]);
  }
}

}  // namespace picture
