#include "edit/target_gestures.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

#include "edit/gestures.hpp"
#include "play/limbs.hpp"
#include "play/posing.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"
#include "scene/target.hpp"

namespace edit {
namespace {

ik::Vec3 dragged_axis(const Session& session) {
  return ik::Mat3(1)[static_cast<int>(session.open.drag->spot.handle.part)];
}

}  // namespace

void drag_target(Session& session, std::size_t chain, const ik::Vec3& place, const ik::Vec3& move) {
  scene::World& world = session.scene().world;
  const std::size_t owner = scene::target_owner(world, chain);
  scene::Target& target = world.chains[owner].target;
  const ik::Vec3 carried = glm::conjugate(session.open.shot->frame.chains[owner].goal.mount) * move;
  auto* follow = target.as<scene::Follow>();
  const bool stays_with_rig = !target.held && !session.open.path;
  if (auto* ride = target.as<scene::Ride>(); ride && stays_with_rig) {
    ride->offset += carried;
  } else if (follow && stays_with_rig && (world.chains[owner].plant || world.rig->travel)) {
    follow->offset += follow->turns ? carried : move;
  } else {
    put_target(session, chain, place);
  }
}

// The ring turns as far as the point that was taken would have to move along it, so it works edge on too.
void drag_about_axis(Session& session, const Vec2& last, const Vec2& pointer) {
  constexpr double points_a_radian = 60;
  const Drag& drag = *session.open.drag;
  const play::Frame& frame = session.open.shot->frame;
  const play::ChainFrame& state = frame.chains[drag.spot.handle.owner];
  scene::Chain& chain = session.scene().world.chains[drag.spot.handle.owner];
  const ik::Vec3 axis = dragged_axis(session);
  const Vec2 tangent = drag.spot.to - drag.spot.from;
  if (glm::length(tangent) == 0) return;
  const ik::Quat turn =
      ik::turn_about(axis, glm::dot(pointer - last, glm::normalize(tangent)) / points_a_radian);
  if (auto& orientation = chain.orientation; orientation && orientation->rpy) {
    orientation->rpy = scene::to_rpy(turn * from_rpy(*orientation->rpy));
  } else if (orientation) {
    const ik::Vec3 bone = play::rest_bone(state.limb, state.goal.oriented_joint);
    const ik::Vec3 side = ik::perpendicular(bone);
    const ik::Vec3 was = glm::normalize(orientation->direction);
    const ik::Vec3 top =
        turn * (ik::turn_about(was, ik::radians(orientation->roll)) * (ik::turn_between(bone, was) * side));
    orientation->direction = turn * was;
    orientation->roll = ik::degrees(
        ik::angle_around(orientation->direction, ik::turn_between(bone, orientation->direction) * side, top));
  } else if (scene::turns_tip(chain)) {
    const ik::Quat& mount = state.goal.mount;
    const ik::Quat now = chain.rotation ? mount * play::to_rotation(*chain.rotation)
                                        : play::placement_of(frame, state.limb.nodes.back()).turn;
    chain.rotation = play::to_turn(glm::conjugate(mount) * turn * now);
  }
}

void drag_swivel(scene::Chain& chain, const play::ChainFrame& state, const ik::Vec3& from,
                 const ik::Vec3& to) {
  const ik::Vec3& root = state.shown.joints[0];
  const ik::Vec3 line = ik::direction_or(state.shown.joints.back() - root, {0, 1, 0});
  chain.swivel = std::remainder(
      chain.swivel.value_or(0) + ik::degrees(ik::angle_around(line, from - root, to - root)), 360);
}

void drag_prop(scene::Prop& prop, const play::Placement& placed, const ik::Vec3& move) {
  scene::move_target(prop.at, play::to_rotation(prop.rotation) * (glm::conjugate(placed.turn) * move));
}

play::Placement mount_of(const scene::Ride& ride, const play::Frame& frame) {
  const scene::World& world = *frame.world;
  if (const auto prop = scene::find_named(world.props, ride.prop)) return frame.props[*prop];
  if (ride.joint.empty() || !world.rig) return {};
  return play::placement_of(frame, rig::find_joint(*world.rig->data, ride.joint));
}

ik::Vec3 offset_from(const scene::Ride& ride, const play::Frame& frame, const ik::Vec3& point) {
  const play::Placement mount = mount_of(ride, frame);
  return glm::conjugate(mount.turn) * (point - mount.position);
}

}  // namespace edit
