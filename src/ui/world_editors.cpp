// The controls for what chains stand among: the ground, and props.

#include <fmt/format.h>

#include "edit/commands.hpp"
#include "edit/target_gestures.hpp"
#include "scene/anatomy.hpp"
#include "scene/ground.hpp"
#include "scene/rigging.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

scene::Ground preset_for(const scene::World& world, scene::Terrain terrain) {
  if (!world.rig) return make_ground(terrain, ik::Vec3(0), {1, 0, 0}, 1.7);
  const scene::Bounds bounds = rig_bounds(*world.rig, 0);
  return make_ground(terrain, (bounds.low + bounds.high) / 2.0, find_anatomy(*world.rig).forward,
                     bounds.high.y - bounds.low.y);
}

void add_prop(Session& session) {
  scene::World& world = session.scene().world;
  const auto chain = current_chain(session);
  const play::ChainFrame* state = chain ? state_of(session, *chain) : nullptr;
  const ik::Vec3 hand = state ? state->goal.target : ik::Vec3(0);
  // The rod runs through both hands where there are two, and always has its own handle clear of theirs.
  ik::Vec3 span(state ? 0.6 * play::reach_of(*state).outer : 0.3, 0, 0);
  for (std::size_t i = 0; state && state->pulls_body && i < world.chains.size(); ++i) {
    const play::ChainFrame* other = state_of(session, i);
    if (other && other->pulls_body && other->goal.target != hand) span = other->goal.target - hand;
  }
  scene::Prop prop{.name = "prop",
                   .at = {.held = hand + span / 2.0},
                   .parts = {{-0.7 * span, 0.7 * span, glm::length(span) / 24}}};
  for (int number = 2; scene::find_named(world.props, prop.name); ++number)
    prop.name = fmt::format("prop-{}", number);
  world.props.push_back(std::move(prop));
}

/// Targets that rode on it stay where they are.
void remove_prop(Session& session, std::size_t prop) {
  scene::World& world = session.scene().world;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const auto* ride = world.chains[i].target.as<scene::Ride>();
    if (ride && ride->prop == world.props[prop].name)
      world.chains[i].target = {.held = session.open.shot->frame.chains[i].goal.target};
  }
  world.props.erase(world.props.begin() + static_cast<std::ptrdiff_t>(prop));
}

}  // namespace

void edit_ground(Session& session) {
  scene::World& world = session.scene().world;
  const Scope scope("ground");
  const std::string names[]{"Flat", "Slope", "Steps", "Bumps"};
  if (const auto picked = segments(names, world.ground.empty() ? 0 : std::size(names),
                                   "Replaces the ground. Drag its points to reshape it.")) {
    world.ground = preset_for(world, static_cast<scene::Terrain>(*picked));
    frame_all(session);
  }
  session.open.editing.shapes_ground = true;
  auto& points = world.ground.points;
  const std::size_t before = points.size();
  if (!world.rig || before > 0) edit_field(session, "ground");
  if (before > 0 && points.size() > before) points.back()[0] += 0.5;
}

void edit_props(Session& session) {
  scene::World& world = session.scene().world;
  for (std::size_t i = 0; i < world.props.size() && in_step(session); ++i) {
    const Scope scope(world.props[i].name);
    heading(world.props[i].name, {}, "", {});
    const scene::Fields fields = members_of(field_at(session, fmt::format("props.{}", i)));
    const play::Placement& placed = session.open.shot->frame.props[i];
    if (world.rig && edit_field(session, scene::member(fields, "joint"))) {
      const scene::Ride on_joint{world.props[i].joint};
      world.props[i].at = {.held = edit::offset_from(on_joint, session.open.shot->frame, placed.position)};
    }
    edit_target(session, world.props[i].at, scene::member(fields, "at"), placed.position, 1);
    edit_field(session, scene::member(fields, "rotation"));
    edit_field(session, scene::member(fields, "parts"));
    if (button("Remove the prop", "Targets that ride on it stay where they are.", {.width = room()}))
      return remove_prop(session, i);
  }
  if (button(
          "Add a prop",
          "A rod through the chain's target, and the other hand's. Give a target the motion Ride to hold it.",
          {.width = room()}))
    add_prop(session);
}

}  // namespace ui
