// The order in which a scene is drawn.

#include <algorithm>

#include "picture/canvas.hpp"
#include "picture/map_image.hpp"
#include "scene/target.hpp"

namespace picture {
namespace {

constexpr double margin = 22;

/// Chains and bodies, far ones first.
void draw_flat_solids(Canvas& canvas) {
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
    if (index < chains && !canvas.shows(index)) continue;
    if (index < chains) {
      canvas.group("chain", index);
      draw_flat_chain(canvas, index);
    } else {
      canvas.group("body");
      draw_body(canvas, index - chains);
    }
  }
}

/// A tip that misses by less than the ball's size would hide under it.
void draw_hidden_tip(const Canvas& canvas, std::size_t chain, double ball) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const Vec2 tip = canvas.projection(canvas.joints_of(chain).back());
  const double miss = glm::distance(tip, canvas.projection(state.goal.target));
  if (state.goal.looks || miss < 1.5 || miss > ball + 2) return;
  canvas.disc(tip, 0.42 * ball + 1.3, canvas.theme.background);
  canvas.disc(tip, 0.42 * ball, chain_color(canvas.theme, canvas.world().chains[chain]));
}

void draw_targets(Canvas& canvas) {
  const scene::World& world = canvas.world();
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const scene::Target& target = world.chains[i].target;
    if (!canvas.shows(i)) continue;
    canvas.group("target", i);
    draw_other_goals(canvas, i);
    if (!target.held && (target.as<scene::Loop>() || (target.as<scene::SameAs>() && !canvas.only))) continue;
    const play::ChainFrame& state = canvas.frame.chains[i];
    const bool in_reach = !play::out_of_reach(state.result);
    if (target.as<scene::Footstep>() && !target.held) {
      canvas.disc(canvas.projection(state.goal.target), 3,
                  in_reach ? canvas.theme.target : canvas.theme.miss);
    } else {
      const double radius = std::clamp(2 * bone_radius(canvas, state), 6.0, 10.5);
      // With no circle to show the edge of the reach, a target that is plainly missed must not look met.
      const bool is_missed = !state.goal.looks && !play::has_round_reach(state.limb) && state.weight > 0 &&
                             !state.result.tasks.empty() && !state.result.tasks[0].met &&
                             state.result.error * canvas.projection.scale > radius;
      if (has_title(world.chains[i])) draw_plumb_line(canvas, state.goal.target, canvas.theme.target);
      draw_target(canvas, {Handle::Kind::target, i}, state.goal.target,
                  !in_reach   ? std::optional(canvas.theme.miss)
                  : is_missed ? std::optional(canvas.theme.warning)
                              : std::nullopt,
                  radius);
      if (in_reach) draw_hidden_tip(canvas, i, radius);
    }
  }
  for (std::size_t i = 0; i < world.bodies.size(); ++i)
    draw_target(canvas, {Handle::Kind::goal, i}, canvas.frame.bodies[i].goal, std::nullopt, 9);
}

/// Under the chains.
void draw_guides(Canvas& canvas) {
  const scene::World& world = canvas.world();
  const scene::Show& show = canvas.scene.show;
  for (std::size_t i = 0; i < world.bodies.size() && show.orbits; ++i)
    draw_path(canvas, world.bodies[i].goal, {Handle::Kind::orbit, SIZE_MAX}, true);
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!canvas.shows(i)) continue;
    canvas.group("reach", i);
    // Chains that stand in one place share one circle.
    if (show.reach && (i == 0 || canvas.only || scene::on_rig(world.chains[i]) ||
                       world.chains[i].joints != world.chains[i - 1].joints))
      draw_reach(canvas, i);
    canvas.group("path", i);
    const std::size_t owner = canvas.only ? scene::target_owner(world, i) : i;
    if (show.orbits) draw_path(canvas, world.chains[owner].target, {Handle::Kind::orbit, owner});
  }
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!canvas.shows(i)) continue;
    canvas.group("ghost", i);
    draw_ghosts(canvas, i);
    canvas.group("guides", i);
    draw_triangle(canvas, i);
    if (show.limits) draw_limits(canvas, i);
    if (const auto index = canvas.step_in(i)) draw_step_guides(canvas, i, *index);
  }
}

double matrix_card_bottom(const scene::Scene& scene, const Rect& whole) {
  return whole.low.y + std::min(matrix_card_height(scene, whole.size().x), 0.6 * whole.size().y);
}

/// What is left for the scene itself under the Jacobian's card and beside the landscape, which in a tall
/// picture goes above it.
Rect stage_of(const scene::Scene& scene, Rect area) {
  area.low.y = matrix_card_bottom(scene, area);
  if (scene.show.landscape && area.size().x > 0.9 * area.size().y)
    area.high.x -= std::min(0.5 * area.size().x, area.size().y);
  else if (scene.show.landscape)
    area.low.y += 0.5 * area.size().y;
  return area;
}

void draw_cards(const Canvas& canvas, const Rect& whole) {
  const auto chain = studied_chain(canvas);
  const Color fill = canvas.picture.background.a == 0 ? Color{} : canvas.theme.panel;
  const double top = matrix_card_bottom(canvas.scene, whole);
  const auto open = [&](const Rect& card) {
    std::erase_if(canvas.picture.hotspots, [&](const Hotspot& spot) { return card.contains(spot.from); });
    canvas.add(Pane{card, fill});
    canvas.group("card");
    return card;
  };
  if (chain && top > whole.low.y) draw_matrix_card(canvas, *chain, open({whole.low, {whole.high.x, top}}));
  if (!chain || !canvas.scene.show.landscape) return;
  const bool beside = canvas.area.high.x < whole.high.x;
  const double bottom =
      beside ? whole.high.y - narration_height(canvas.scene, whole.size().x) : canvas.area.low.y;
  draw_landscape(canvas, *chain,
                 open({{beside ? canvas.area.high.x : whole.low.x, top}, {whole.high.x, bottom}}));
}

/// The stepper's card and the readouts take turns in it.
double band_height(const scene::Scene& scene, double width, bool beside_panels) {
  return std::max(narration_height(scene, width), beside_panels ? 0 : readouts_height(scene));
}

/// The stage without what stands under the scene.
Rect above_words(const scene::Scene& scene, const Rect& whole, bool beside_panels) {
  Rect area = stage_of(scene, whole);
  area.high.y -= captions_height(scene, area.size().x) + band_height(scene, whole.size().x, beside_panels) +
                 (scene.map ? map_legend_height - 10 : 0);
  return area;
}

}  // namespace

Rect free_area(const scene::Scene& scene, const Rect& whole) { return above_words(scene, whole, false); }

Projection scene_projection(const scene::Scene& scene, const Rect& whole, const std::optional<Vec2>& pointer,
                            bool beside_panels) {
  if (panel_count(scene) > 0) {
    const auto panels = lay_out_multiples(scene, above_words(scene, whole, beside_panels));
    const auto found = std::ranges::find_if(
        panels, [&](const auto& panel) { return pointer && panel.first.contains(*pointer); });
    return found == panels.end() ? panels[0].second : found->second;
  }
  const Rect free = above_words(scene, whole, beside_panels).inset(margin);
  const auto titled =
      scene.show.multiples && scene.view.step ? 1 : std::ranges::count_if(scene.world.chains, has_title);
  const auto projection_past = [&](const Vec2& taken) {
    return projection_for(scene, {free.low + taken, free.high});
  };
  if (!scene.show.titles || titled == 0 || titled > most_titles) return projection_past({0, 0});
  if (scene.show.reach && titled <= 3) return projection_past({0, 52});
  // The titles are a list in the corner: the scene goes under it or, if that leaves more room, beside it.
  const Projection under = projection_past({0, 22 * titled});
  const Projection beside = projection_past({230, 0});
  return titled > 2 && beside.scale > under.scale ? beside : under;
}

void draw_stage(Canvas& canvas) {
  const scene::Show& show = canvas.scene.show;
  const bool flat = canvas.projection.flat();
  const std::vector<Piece> pieces = flat ? std::vector<Piece>() : pieces_of(canvas);
  canvas.group("grid");
  if (show.grid) flat ? draw_flat_grid(canvas) : draw_floor(canvas, pieces);
  canvas.group("ground");
  const std::vector<Facet> ground = draw_ground(canvas);
  canvas.group("map");
  const auto mapped =
      canvas.scene.map ? scene::find_named(canvas.world().chains, canvas.scene.map->chain) : std::nullopt;
  if (canvas.map && mapped && canvas.shows(*mapped)) draw_map(canvas);
  canvas.group("prop");
  draw_props(canvas);
  canvas.group("rig");
  draw_rig(canvas, ground);
  draw_roles(canvas);
  draw_ground_handles(canvas);
  canvas.group("obstacle");
  draw_obstacles(canvas);
  const auto studied = studied_chain(canvas);
  canvas.group("ellipse");
  if (show.ellipse && studied && canvas.shows(*studied)) draw_ellipse(canvas, *studied);
  canvas.group("notes");
  if (show.notes) draw_notes(canvas);
  draw_guides(canvas);
  flat ? draw_flat_solids(canvas) : draw_solids(canvas, pieces);
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (!canvas.shows(i)) continue;
    canvas.group("marks", i);
    draw_chain_marks(canvas, i);
  }
  if (show.targets) draw_targets(canvas);
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (!canvas.shows(i)) continue;
    canvas.group("pole", i);
    if (show.poles) draw_pole(canvas, i);
    canvas.group("marks", i);
    if (show.probes) draw_probe(canvas, i);
    if (show.frames) draw_frames(canvas, i);
    if (show.jacobian && i == studied) draw_columns(canvas, i);
    if (show.null_space && i == studied) draw_null_motion(canvas, i);
    if (show.limits) draw_limit_handles(canvas, i);
    draw_tool(canvas, i);
    if (show.targets) draw_gizmo(canvas, i);
    if (const auto index = canvas.step_in(i)) draw_step_marks(canvas, i, *index);
  }
}

void place_labels(Canvas& canvas) {
  canvas.group("labels");
  canvas.labels.place(canvas.picture, canvas.area.inset(2), canvas.theme,
                      canvas.picture.background.a > 0 || canvas.map);
}

void draw_scene(Picture& picture, const Rect& whole, const Subject& subject) {
  const scene::Scene& scene = subject.scene;
  if (const auto studied =
          scene.view.step ? play::with_studied(subject.frame, scene.view.step->chain) : std::nullopt)
    return draw_scene(picture, whole, subject.with(scene, *studied));
  const Rect area = stage_of(scene, whole);
  const Rect room = above_words(scene, whole, subject.beside_panels);
  Canvas canvas{subject, picture, area, scene_projection(scene, whole, std::nullopt, subject.beside_panels)};
  for (const play::ChainFrame& state : canvas.frame.chains) {
    const auto& limited = state.result.limited;
    if (limited && std::ranges::find(canvas.blamed, *limited) == canvas.blamed.end())
      canvas.blamed.push_back(*limited);
  }
  const auto stepped =
      scene.view.step ? scene::find_named(canvas.world().chains, scene.view.step->chain) : std::nullopt;
  if (scene.show.multiples && stepped) canvas.only = scene::trunk_of(canvas.world(), *stepped);
  note_too_many_multiples(picture, scene);
  const bool in_panels = panel_count(scene) > 0;
  if (in_panels) draw_multiples(canvas, room);
  const bool charted = scene.sweep && scene.sweep->as == scene::SweepAs::chart && !scene.view.step;
  const bool staged = !in_panels && !charted;
  if (charted) draw_chart(picture, room, subject);
  canvas.add(Pane{area});
  if (staged) draw_stage(canvas);
  canvas.group("title");
  if (staged && scene.show.titles) draw_titles(canvas);
  if (staged) draw_triad(canvas, room);
  if (staged) draw_loupes(canvas, room);

  const double bottom = area.high.y - band_height(scene, whole.size().x, subject.beside_panels);
  const bool narrated = scene.view.step && scene.show.explanation;
  const double half = std::min(whole.size().x / 2 - 12, 360.0);
  const Rect card{{whole.center().x - half, bottom}, {whole.center().x + half, area.high.y - 10}};
  if (bottom < area.high.y) canvas.labels.keep_clear(card);
  draw_captions(canvas, bottom);
  canvas.group("legend");
  if (canvas.map) draw_map_legend(canvas, bottom - captions_height(scene, area.size().x));
  place_labels(canvas);
  draw_cards(canvas, whole);
  canvas.add(Pane{whole});
  canvas.group("explanation");
  if (narrated) draw_narration(canvas, card);
  const double top =
      narrated ? bottom - captions_height(scene, area.size().x) - readouts_height(scene) : bottom;
  if (!subject.beside_panels)
    draw_take(canvas,
              {{area.low.x, top}, {area.high.x, narrated ? top + readouts_height(scene) : area.high.y - 8}});
}

}  // namespace picture
