// The controls for what chains stand among: the ground, and props.

#include <fmt/format.h>

#include "edit/characters.hpp"
#include "edit/commands.hpp"
#include "edit/target_gestures.hpp"
#include "scene/anatomy.hpp"
#include "scene/ground.hpp"
#include "scene/limb_shape.hpp"
#include "scene/rigging.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

scene::Ground preset_for(const scene::World& world, scene::Terrain terrain) {
  if (!world.rig) return make_ground(terrain, ik::Vec3(0), {1, 0, 0}, 1.7);
  const scene::Bounds bounds = rig_bounds(*world.rig, 0);
  // The ground must suit the shortest leg, which on a person is half of the height.
  double height = bounds.high.y - bounds.low.y;
  for (const scene::Chain& chain : world.chains) {
    if (!chain.plant) continue;
    const std::vector<ik::Vec3> leg = rest_points(*world.rig, chain);
    height = std::min(height, 2 * ik::reach({leg}).outer);
  }
  return make_ground(terrain, (bounds.low + bounds.high) / 2.0, find_anatomy(*world.rig).forward, height);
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
  if (const auto picked = segments(names,
                                   world.ground.empty() ? 0
                                   : world.ground.steps ? 2
                                                        : std::size(names),
                                   "Replaces the ground. Drag its points to reshape it.")) {
    world.ground = preset_for(world, static_cast<scene::Terrain>(*picked));
    frame_all(session);
  }
  session.open.editing.shapes_ground = true;
  auto& points = world.ground.points;
  const std::size_t before = points.size();
  if (world.ground.steps) {
    for (const char* path : {"ground.steps.rise", "ground.steps.tread", "ground.steps.count"})
      edit_field(session, path);
  } else if (!world.rig || before > 0) {
    edit_field(session, "ground");
  }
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
  if (button("Add a prop", "A rod in reach of the hands. Give a target the motion Ride to hold it.",
             {.width = room()}))
    world.props.push_back(edit::new_prop(session));
}

}  // namespace ui
