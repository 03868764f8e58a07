// The controls for a target: its motion, what it rides on, and how it turns the tip.

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <tuple>

#include "edit/characters.hpp"
#include "edit/target_gestures.hpp"
#include "play/limbs.hpp"
#include "play/posing.hpp"
#include "rig/rig.hpp"
#include "scene/check.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"
#include "ui/chain_editor.hpp"

namespace ui {
namespace {

using ik::Vec3;

/// On the tip of the chain before, or else on its own root.
scene::JointOf first_loop(const Editor& editor) {
  const scene::World& world = editor.session.scene().world;
  const scene::Chain* before = editor.index > 0 ? &world.chains[editor.index - 1] : nullptr;
  if (!before || scene::on_rig(*before) != scene::on_rig(editor.chain) || scene::is_leg(*before))
    return {editor.chain.name, 0};
  return {before->name, static_cast<int>(scene::bone_count(world, *before))};
}

/// The `rotation` that keeps the tip turned as it is on screen, on a target that is turned by `mount`.
scene::Turn rotation_on_screen(const Editor& editor, const ik::Quat& mount) {
  const play::Frame& frame = editor.session.open.shot->frame;
  const play::Placement tip = play::placement_of(frame, editor.state->limb.nodes.back());
  return play::to_turn(glm::conjugate(mount) * tip.turn);
}

/// A new ride is on a prop, or else on the nearest other tip. The target goes to a prop, and stays where
/// it is beside a tip. From then on the hand turns with its mount.
void settle_ride(const Editor& editor, scene::Ride& ride, const scene::Ride* before) {
  if (before && before->joint == ride.joint && before->prop == ride.prop) return;
  const play::Frame& frame = editor.session.open.shot->frame;
  const scene::World& world = *frame.world;
  if (before && before->joint != ride.joint && !ride.joint.empty()) ride.prop.clear();
  if (!before && !world.props.empty()) ride.prop = world.props[0].name;
  double nearest = HUGE_VAL;
  for (std::size_t i = 0;
       i < world.chains.size() && world.rig && ride.prop.empty() && (!before || before->joint.empty()); ++i) {
    const double distance = glm::distance(frame.chains[i].shown.joints.back(), editor.state->goal.target);
    if (i != editor.index && scene::on_rig(world.chains[i]) && distance < nearest)
      std::tie(nearest, ride.joint) = std::pair(distance, world.chains[i].tip);
  }
  if (ride.joint.empty() && world.rig)
    ride.joint = world.rig->data->skeleton.nodes[world.rig->data->joints[0]].name;
  if (!ride.prop.empty()) ride.joint.clear();
  const auto prop = scene::find_named(world.props, ride.prop);
  ride.offset = prop ? edit::grip_on(world.props[*prop], frame.props[*prop], editor.state->goal.target)
                     : edit::offset_from(ride, frame, editor.state->goal.target);
  if (scene::turns_tip(editor.chain))
    editor.chain.rotation = rotation_on_screen(editor, edit::mount_of(ride, frame).turn);
}

}  // namespace

void edit_rotation(const Editor& editor, const scene::Field& field) {
  const bool had = editor.chain.rotation.has_value();
  if (edit_field(editor.session, field) && !had && editor.state)
    editor.chain.rotation = rotation_on_screen(editor, editor.state->goal.mount);
}

void edit_own_target(const Editor& editor, const scene::Field& field) {
  if (!editor.state) return;
  const scene::Target before = editor.chain.target;
  edit_target(editor.session, editor.chain.target, field, editor.state->goal.target, editor.length());
  if (auto* follow = editor.chain.target.as<scene::Follow>(); follow && follow->joint.empty())
    follow->joint = editor.chain.tip;
  if (auto* loop = editor.chain.target.as<scene::Loop>(); loop && loop->chain.empty())
    *loop = first_loop(editor);
  if (auto* ride = editor.chain.target.as<scene::Ride>())
    settle_ride(editor, *ride, before.as<scene::Ride>());
  else if (before.as<scene::Ride>())
    editor.chain.rotation.reset();
  auto& path = editor.session.open.path;
  if (button(path ? "Now drag the target…" : "Record a path",
             "Your next drag of the target becomes its motion, and sets the timeline's length.",
             {.width = room(), .chosen = path.has_value()})) {
    path = path ? std::nullopt : std::optional(std::vector<scene::Key>{});
  }
}

void edit_target(Session& session, scene::Target& target, const scene::Field& field, const Vec3& near,
                 double size) {
  const scene::World& world = session.scene().world;
  const bool of_chain = field.info.key == "target";
  scene::Fields motions = members_of(field);
  std::erase_if(motions, [&](const scene::Field& motion) {
    const std::string_view key = motion.info.key;
    return (key == "follow" && !(of_chain && world.rig)) ||
           (key == "ride" && !(of_chain && (world.rig || !world.props.empty()))) ||
           (key == "step" && (!of_chain || world.bodies.empty())) || (key == "loop" && !of_chain) ||
           (key == "same_as" && (!of_chain || &target == &world.chains[0].target));
  });
  std::vector<std::string> names;
  std::size_t current = 0;
  for (const scene::Field& motion : motions) {
    if (!motion.at_default) current = names.size();
    names.emplace_back(motion.info.label);
  }
  label("Motion", field.info.help);
  const auto picked = dropdown("Motion", names, names[current]);
  if (!picked || *picked == current) {
    const scene::Field& motion = motions[current];
    const auto* optional = std::get_if<scene::Optional>(&motion.slot);
    edit_field(session, optional ? optional->open() : motion);
    return;
  }
  const std::string_view key = motions[*picked].info.key;
  const scene::Orbit* lap = scene::lap_of(target);
  const double radius = lap ? lap->radius : std::max(0.01, std::round(size * 25) / 100);
  const Vec3 center = lap ? lap->center : near - Vec3{radius, 0, 0};
  const std::vector<Vec3> corners{center + Vec3{radius, 0, 0}, center + Vec3{0, radius, 0},
                                  center - Vec3{radius, radius, 0} / 2.0};
  const scene::Orbit orbit = lap ? *lap : scene::Orbit{center, radius};
  target = {};
  if (key == "held") target.held = near;
  if (key == "orbit") target.motion = orbit;
  if (key == "eight") target.motion = scene::Eight{orbit};
  if (key == "jumps") target.motion = scene::Jumps{corners, world.duration / 6};
  if (key == "follow") target.motion = scene::Follow{};
  if (key == "ride") target.motion = scene::Ride{};
  if (key == "step") target.motion = scene::Footstep{world.bodies[0].name};
  if (key == "loop") target.motion = scene::Loop{};
  if (key == "same_as") target.motion = world.chains[0].name;
  if (key != "keys") return;
  auto& keys = target.motion.emplace<scene::Keys>();
  for (int i = 0; i <= 3; ++i) keys.push_back({world.duration * i / 3, corners[i % 3]});
}

}  // namespace ui
