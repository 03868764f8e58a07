// Small multiples: a panel for each chain, all with one camera.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "picture/panels.hpp"
#include "play/readout.hpp"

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

}  // namespace

std::vector<std::size_t> multiples_of(const scene::Scene& scene) {
  std::vector<std::size_t> chains = wanted_multiples(scene);
  if (chains.size() < 2 || chains.size() > scene::max_panels) chains.clear();
  return chains;
}

void note_too_many_multiples(Picture& picture, const scene::Scene& scene) {
  if (const std::size_t count = wanted_multiples(scene).size(); count > scene::max_panels)
    picture.omissions.push_back(
        fmt::format("show.multiples: there are {} chains, but at most {} panels, so all are drawn in one.",
                    count, scene::max_panels));
}

std::vector<std::pair<Rect, Projection>> lay_out_multiples(const scene::Scene& scene, const Rect& area) {
  const auto heading = [&](double cell_width) { return multiple_heading(scene, cell_width); };
  std::vector<std::pair<Rect, Projection>> panels;
  for (const Rect& cell :
       best_grid(area.inset(3), static_cast<int>(multiples_of(scene).size()), *scene.view.camera, heading))
    panels.emplace_back(cell.inset(3),
                        projection_for(*scene.view.camera, without_margins(cell, heading(cell.size().x))));
  return panels;
}

void draw_multiples(const Canvas& whole, const Rect& area) {
  const std::vector<std::size_t> chains = multiples_of(whole.scene);
  const auto panels = lay_out_multiples(whole.scene, area);
  for (std::size_t i = 0; i < chains.size() && chains[i] < whole.frame.chains.size(); ++i) {
    Canvas canvas{whole, whole.picture, panels[i].first, panels[i].second, {}, whole.blamed, chains[i]};
    auto& spots = canvas.picture.hotspots;
    const auto first = std::ssize(spots);
    open_panel(canvas);
    draw_stage(canvas);
    const scene::Chain& chain = canvas.world().chains[chains[i]];
    std::vector<HeadingLine> heading{
        {base::marked(scene::title_of(chain), canvas.scene.maths),
         {14, true},
         chain_color(canvas.theme, chain)},
        {play::result_text(canvas.frame.chains[chains[i]]), {12}, canvas.theme.muted}};
    if (const std::size_t dot = heading[1].text.find(" · ");
        dot != std::string::npos && canvas.area.size().x < narrow_panel)
      heading[1].text.replace(dot, std::string_view(" · ").size(), "\n");
    if (!canvas.scene.show.titles) heading.clear();
    close_panel(canvas, heading);
    spots.erase(std::remove_if(spots.begin() + first, spots.end(),
                               [&](const Hotspot& spot) { return !canvas.area.contains(spot.from); }),
                spots.end());
  }
}

}  // namespace picture
