// The order in which a scene is drawn.

#include <algorithm>

#include "picture/canvas.hpp"
#include "picture/map_image.hpp"

namespace picture {
namespace {

constexpr double margin = 22;

/// Chains and bodies, far ones first.
void draw_solids(Canvas& canvas) {
  const std::size_t chains = canvas.frame.chains.size();
  std::vector<std::pair<double, std::size_t>> order;
  const auto add = [&](const Vec3& place) {
    order.emplace_back(glm::dot(place, canvas.projection.toward), order.size());
  };
  for (const play::ChainFrame& state : canvas.frame.chains) add(state.limb.input.joints[0]);
  for (std::size_t i = 0; i < canvas.frame.bodies.size(); ++i)
    add(ik::transform_point(canvas.frame.bodies[i].to_world, canvas.world().bodies[i].center));
  std::ranges::sort(order);
  for (const auto& [depth, index] : order) {
    if (index < chains) {
      draw_chain(canvas, index);
    } else {
      draw_body(canvas, index - chains);
    }
  }
}

void draw_targets(Canvas& canvas) {
  const scene::World& world = canvas.world();
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const scene::Target& target = world.chains[i].target;
    draw_other_goals(canvas, i);
    if (!target.held && (target.as<scene::Loop>() || target.as<scene::SameAs>())) continue;
    const play::ChainFrame& state = canvas.frame.chains[i];
    const bool in_reach = !play::out_of_reach(state.result);
    if (target.as<scene::Footstep>() && !target.held) {
      canvas.disc(canvas.projection(state.goal.target), 3,
                  in_reach ? canvas.theme.target : canvas.theme.miss);
    } else {
      draw_target(canvas, {Handle::Kind::target, i}, state.goal.target, in_reach,
                  std::clamp(2 * bone_radius(canvas, state), 6.0, 10.5));
    }
  }
  for (std::size_t i = 0; i < world.bodies.size(); ++i)
    draw_target(canvas, {Handle::Kind::goal, i}, canvas.frame.bodies[i].goal, true, 9);
}

/// Under the chains.
void draw_guides(Canvas& canvas) {
  const scene::World& world = canvas.world();
  const scene::Show& show = canvas.scene.show;
  for (std::size_t i = 0; i < world.bodies.size() && show.orbits; ++i)
    draw_path(canvas, world.bodies[i].goal, {Handle::Kind::orbit, SIZE_MAX}, true);
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    // Chains that stand in one place share one circle.
    if (show.reach &&
        (i == 0 || scene::on_rig(world.chains[i]) || world.chains[i].joints != world.chains[i - 1].joints))
      draw_reach(canvas, i);
    if (show.orbits) draw_path(canvas, world.chains[i].target, {Handle::Kind::orbit, i});
  }
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    draw_ghosts(canvas, i);
    draw_triangle(canvas, i);
    if (show.limits) draw_limits(canvas, i);
    if (const auto index = canvas.step_in(i)) draw_step_guides(canvas, i, *index);
  }
}

/// What is left for the scene itself under the Jacobian's card and beside the landscape, which in a tall
/// picture goes above it.
Rect stage_of(const scene::Scene& scene, Rect area) {
  area.low.y += std::min(matrix_card_height(scene), area.size().y / 2);
  if (scene.show.landscape && area.size().x > 0.9 * area.size().y)
    area.high.x -= std::min(0.5 * area.size().x, area.size().y);
  else if (scene.show.landscape)
    area.low.y += 0.5 * area.size().y;
  return area;
}

void draw_cards(const Canvas& canvas, const Rect& whole) {
  const auto chain = studied_chain(canvas);
  const Color fill = canvas.picture.background.a == 0 ? Color{} : canvas.theme.panel;
  const double top = whole.low.y + std::min(matrix_card_height(canvas.scene), whole.size().y / 2);
  const auto open = [&](const Rect& card) {
    std::erase_if(canvas.picture.hotspots, [&](const Hotspot& spot) { return card.contains(spot.from); });
    canvas.add(Pane{card, fill});
    return card;
  };
  if (chain && canvas.scene.show.jacobian)
    draw_matrix_card(canvas, *chain, open({whole.low, {whole.high.x, top}}));
  if (!chain || !canvas.scene.show.landscape) return;
  const bool beside = canvas.area.high.x < whole.high.x;
  const double bottom =
      beside ? whole.high.y - (canvas.scene.view.step ? narration_height : 0) : canvas.area.low.y;
  draw_landscape(canvas, *chain,
                 open({{beside ? canvas.area.high.x : whole.low.x, top}, {whole.high.x, bottom}}));
}

}  // namespace

Projection scene_projection(const scene::Scene& scene, const Rect& whole) {
  const Rect area = stage_of(scene, whole);
  Rect free = area.inset(margin);
  const auto titled = std::ranges::count_if(scene.world.chains, has_title);

  free.high.y -= captions_height(scene, area.size().x) + (scene.view.step ? narration_height : 0) +
                 (scene.map ? map_legend_height - 10 : 0);
  const auto lens_past = [&](const Vec2& taken) {
    return projection_for(*scene.view.camera, {free.low + taken, free.high});
  };
  if (!scene.show.titles || titled == 0 || titled > most_titles) return lens_past({0, 0});
  if (scene.show.reach && titled <= 3) return lens_past({0, 52});
  // The titles are a list in the corner: the scene goes under it or, if that leaves more room, beside it.
  const Projection under = lens_past({0, 22 * titled});
  const Projection beside = lens_past({230, 0});
  return titled > 2 && beside.scale > under.scale ? beside : under;
}

void draw_scene(Picture& picture, const Rect& whole, const Subject& subject) {
  const scene::Scene& scene = subject.scene;
  const Rect area = stage_of(scene, whole);
  const scene::Show& show = scene.show;
  Canvas canvas{subject, picture, area, scene_projection(scene, whole)};
  for (const play::ChainFrame& state : canvas.frame.chains) {
    const auto& limited = state.result.limited;
    if (limited && std::ranges::find(canvas.blamed, *limited) == canvas.blamed.end())
      canvas.blamed.push_back(*limited);
  }
  canvas.add(Pane{area});
  if (show.grid) draw_grid(canvas);
  if (canvas.map) draw_map(canvas);
  const std::vector<Facet> ground = draw_ground(canvas);
  draw_props(canvas);
  draw_rig(canvas, ground);
  draw_ground_handles(canvas);
  draw_obstacles(canvas);
  const auto studied = studied_chain(canvas);
  if (show.ellipse && studied) draw_ellipse(canvas, *studied);
  if (show.notes) draw_notes(canvas);
  draw_guides(canvas);
  draw_solids(canvas);
  if (show.targets) draw_targets(canvas);
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (show.frames) draw_frames(canvas, i);
    if (show.jacobian && i == studied) draw_columns(canvas, i);
    if (show.null_space && i == studied) draw_null_motion(canvas, i);
    if (show.poles) draw_pole(canvas, i);
    if (show.limits) draw_limit_handles(canvas, i);
    draw_tool(canvas, i);
    if (show.targets) draw_gizmo(canvas, i);
    if (const auto index = canvas.step_in(i)) draw_step_marks(canvas, i, *index);
  }

  if (show.titles) draw_titles(canvas);
  double bottom = area.high.y;
  const double half = std::min(whole.size().x / 2 - 12, 360.0);
  const Rect card{{whole.center().x - half, bottom - narration_height},
                  {whole.center().x + half, bottom - 10}};
  if (scene.view.step) {
    canvas.labels.keep_clear(card);
    bottom -= narration_height;
  }
  draw_captions(canvas, bottom);
  if (canvas.map) draw_map_legend(canvas, bottom - captions_height(scene, area.size().x));
  const bool on_nothing = picture.background.a == 0 && !canvas.map;
  canvas.labels.place(picture, area.inset(2),
                      on_nothing ? std::nullopt : std::optional(faded(subject.theme.background, 0.8)));
  draw_cards(canvas, whole);
  canvas.add(Pane{whole});
  if (scene.view.step) draw_narration(canvas, card);
}

}  // namespace picture
