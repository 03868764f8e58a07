#include "edit/gestures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/limit_gestures.hpp"
#include "edit/robots.hpp"
#include "edit/target_gestures.hpp"
#include "play/limbs.hpp"
#include "rig/rig.hpp"
#include "scene/ground.hpp"
#include "scene/target.hpp"

namespace edit {
namespace {

using ik::Vec3;
using Kind = picture::Handle::Kind;

constexpr double world_edge = 1e9;

bool of_chain(Kind kind) {
  return kind != Kind::timeline && kind != Kind::rig_joint && kind != Kind::ground &&
         kind != Kind::obstacle && kind != Kind::note && kind != Kind::goal && kind != Kind::prop &&
         kind != Kind::column;
}

Vec3 local_point(const play::ChainFrame& state, const Vec3& point) {
  return ik::transform_point(glm::inverse(state.limb.to_world), point);
}

/// The move along an arrow's axis that best follows the pointer's.
Vec3 along_axis(const picture::Handle& arrow, const picture::Projection& projection, const Vec2& move) {
  const Vec3 axis = ik::Mat3(1)[static_cast<int>(arrow.part)];
  const Vec2 seen = projection.direction(axis);
  return glm::length(seen) > 0 ? axis * (glm::dot(move, seen) / glm::dot(seen, seen)) : Vec3(0);
}

void drag_pole(scene::Chain& chain, const play::ChainFrame& state, Vec3 place) {
  if (chain.tuning.bend < 0) place = 2.0 * state.solved.joints[0] - place;
  chain.pole = chain.pole_rides ? local_point(state, place) : place;
}

/// Forward kinematics: turns the bone before `joint` toward the pointer.
void drag_input(scene::Chain& chain, const play::ChainFrame& state, std::size_t joint, const Vec3& place,
                double time) {
  const play::Pose& input = state.limb.input;
  const std::size_t bone = joint - 1;
  const ik::Quat above = play::frame_above(state.limb, input, bone);
  const Vec3 rest = chain.joints[joint] - chain.joints[bone];
  ik::Quat turn = ik::turn_between(rest, glm::conjugate(above) * (place - input.joints[bone]));
  turn = ik::project(state.limb.types[bone], {rest, {turn}}, {turn}).rotation;
  input_key(chain, time).value[bone] = play::to_turn(turn);
}

/// The pose that the solver starts from is put where the pointer is in the landscape.
void drag_in_landscape(scene::Chain& chain, const play::ChainFrame& state, const picture::Hotspot& spot,
                       const Vec2& pointer, double time) {
  const Vec2 angles =
      (glm::clamp((pointer - spot.from) / (spot.to - spot.from), 0.0, 1.0) - 0.5) * Vec2{2, -2} * ik::pi;
  const double at_rest =
      ik::angle_around({0, 0, 1}, play::rest_bone(state.limb, 0), play::rest_bone(state.limb, 1));
  for (int joint = 0; joint < 2; ++joint) {
    const ik::JointPose wanted{ik::turn_about({0, 0, 1}, angles[joint] - joint * at_rest)};
    input_key(chain, time).value[joint] = play::to_turn(
        ik::project(state.limb.types[joint], play::context_of(state.limb, joint), wanted).rotation);
  }
  chain.start.reset();
}

void drag_note(scene::Note& note, const Drag& drag, const picture::Projection& projection, const Vec2& move,
               const Vec3& place) {
  if (drag.spot.handle.part == picture::note_point) note.at = place;
  if (drag.spot.handle.part == picture::note_end)
    note.vector =
        note.vector.value_or(projection.in_world(picture::default_note_line)) + projection.in_world(move);
  if (drag.spot.handle.part != picture::note_text) return;
  const Vec2 offset = glm::round((drag.spot.from + drag.spot.to) / 2.0 + drag.last - drag.pressed_at -
                                 projection(drag.spot.place));
  note.offset = {std::clamp(offset.x, -1e4, 1e4), std::clamp(offset.y, -1e4, 1e4)};
}

void drag_ground(std::vector<scene::Pair>& ground, std::size_t point, const Vec3& place) {
  constexpr double apart = 0.01;
  const double left = point > 0 ? ground[point - 1][0] + apart : -world_edge;
  const double right = point + 1 < ground.size() ? ground[point + 1][0] - apart : world_edge;
  ground[point] = {left < right ? std::clamp(place.x, left, right) : ground[point][0], place.y};
}

/// A goal slides on the floor, or along X where the floor is seen edge on.
void drag_goal(Session& session, std::size_t body, const picture::Projection& projection, const Vec3& from,
               Vec3 place) {
  if (std::abs(projection.toward.y) > 0.1)
    place -= projection.toward * (place.y - from.y) / projection.toward.y;
  scene::Scene& scene = session.scene();
  scene.world.bodies[body].goal.held = Vec3{place.x, 0, place.z};
  keep_gait(scene.world, session.open.shot->frame, body, scene.view.time);
}

/// A chain whose target stands still goes on from its present pose, while something else is dragged.
void keep_still_pose(Session& session, std::size_t chain) {
  scene::Scene& scene = session.scene();
  if (scene::is_fixed(scene.world.chains[chain].target))
    keep_pose(scene.world, session.open.shot->frame, chain, scene.view.time);
}

void drag_chain_part(Session& session, const picture::Projection& projection, const Vec2& last,
                     const Vec2& pointer, const Vec3& place) {
  const Vec3 move = projection.in_world(pointer - last);
  const picture::Handle handle = session.open.drag->spot.handle;
  scene::Scene& scene = session.scene();
  scene::Chain& chain = scene.world.chains[handle.owner];
  const play::ChainFrame& state = session.open.shot->frame.chains[handle.owner];
  const bool has_joint = handle.part < chain.joints.size();
  switch (handle.kind) {
    case Kind::target:
      drag_target(session, handle.owner, place, move);
      if (session.open.path &&
          (session.open.path->empty() || scene.view.time > session.open.path->back().time))
        session.open.path->push_back({scene.view.time, place});
      break;
    case Kind::orbit: {
      const auto held = chain.target.held;
      scene::move_target(chain.target, move);
      chain.target.held = held;
      break;
    }
    case Kind::path_point:
      if (auto* jumps = chain.target.as<scene::Jumps>(); jumps && handle.part < jumps->points.size())
        jumps->points[handle.part] = place;
      if (auto* keys = chain.target.as<scene::Keys>(); keys && handle.part < keys->size())
        (*keys)[handle.part].value = place;
      break;
    case Kind::root:
      keep_still_pose(session, handle.owner);
      move_chain(scene.world, handle.owner, move);
      break;
    case Kind::move_axis:
      drag_target(session, handle.owner,
                  session.open.drag->spot.place +
                      along_axis(handle, projection, pointer - session.open.drag->pressed_at),
                  along_axis(handle, projection, pointer - last));
      break;
    case Kind::pole_axis:
      drag_pole(chain, state,
                session.open.drag->spot.place +
                    along_axis(handle, projection, pointer - session.open.drag->pressed_at));
      break;
    case Kind::turn_axis: drag_about_axis(session, last, pointer); break;
    case Kind::pole:
      chain.pole ? drag_pole(chain, state, place) : drag_swivel(chain, state, place - move, place);
      break;
    case Kind::aim:
      if (chain.aim) chain.aim->at = place;
      break;
    case Kind::landscape:
      if (chain.joints.size() == 3)
        drag_in_landscape(chain, state, session.open.drag->spot, pointer, scene.view.time);
      break;
    case Kind::rest_joint:
      if (has_joint) chain.joints[handle.part] = place;
      break;
    case Kind::input_joint:
      if (has_joint) drag_input(chain, state, handle.part, place, scene.view.time);
      break;
    case Kind::limit_swing:
    case Kind::limit_side_swing:
    case Kind::limit_axis:
    case Kind::limit_min:
    case Kind::limit_max: drag_limit(chain, state, *session.open.drag, projection, pointer); break;
    default: break;
  }
}

/// The path becomes the target's keys, with a straight way back to its start so that it loops.
void finish_path(Session& session, std::size_t index) {
  constexpr double way_back = 0.5;
  std::vector<scene::Key> keys = *std::exchange(session.open.path, std::nullopt);
  scene::World& world = session.scene().world;
  world.duration = std::min(600.0, std::ceil((keys.back().time + way_back) * 10) / 10);
  keys.push_back({world.duration, keys.front().value});
  release_target(world, index);
  world.chains[index].target = {.motion = std::move(keys)};
  session.scene().view.time = 0;
  notify(session, fmt::format("The path is recorded, and the timeline is now {:g} s long.", world.duration));
}

}  // namespace

void put_target(Session& session, std::size_t chain, const Vec3& point) {
  scene::Scene& scene = session.scene();
  const std::size_t owner = scene::target_owner(scene.world, chain);
  scene::Chain& own = scene.world.chains[owner];
  // A held target has no turn of its own to add to the rotation.
  if (own.rotation && !own.target.held)
    own.rotation =
        play::to_turn(session.open.shot->frame.chains[owner].goal.mount * play::to_rotation(*own.rotation));
  own.target.held = glm::clamp(point, -world_edge, world_edge);
  keep_pose(scene.world, session.open.shot->frame, chain, scene.view.time);
}

void begin_drag(Session& session, const picture::Hotspot& spot, const Vec2& pointer) {
  const picture::Handle& handle = spot.handle;
  if (handle.kind == Kind::rig_joint) return pick_joint(session, static_cast<int>(handle.owner));
  if (of_chain(handle.kind) && handle.owner >= session.scene().world.chains.size()) return;
  if (handle.kind == Kind::solution) return take_solution(session, handle.owner, handle.part);
  if (of_chain(handle.kind)) select(session, handle.owner);
  session.open.drag = Drag{spot, pointer, pointer};
  if (session.open.path && handle.kind == Kind::target) {
    session.scene().view = {.camera = session.scene().view.camera};
    session.open.drag->moved = true;
  }
}

void continue_drag(Session& session, const picture::Projection& projection, const Vec2& pointer) {
  Drag& drag = *session.open.drag;
  const picture::Handle handle = drag.spot.handle;
  scene::Scene& scene = session.scene();
  if (handle.kind == Kind::timeline) {
    scene.view.paused = true;
    return seek(session,
                scene.world.duration * (pointer.x - drag.spot.from.x) / (drag.spot.to.x - drag.spot.from.x));
  }
  const bool first = !drag.moved;
  drag.moved |= glm::distance(pointer, drag.pressed_at) > 3 || handle.kind == Kind::landscape;
  if (!drag.moved || !in_step(session) || (!first && pointer == drag.last && !session.open.path)) return;
  const Vec3 place =
      glm::clamp(drag.spot.place + projection.in_world(pointer - drag.pressed_at), -world_edge, world_edge);
  const Vec2 last = std::exchange(drag.last, pointer);
  const auto within = [&](const auto& items) { return handle.owner < items.size(); };
  if (of_chain(handle.kind) && within(scene.world.chains))
    drag_chain_part(session, projection, last, pointer, place);
  if (handle.kind == Kind::obstacle && within(scene.world.obstacles)) {
    scene.world.obstacles[handle.owner].center = place;
    for (std::size_t i = 0; i < scene.world.chains.size(); ++i) keep_still_pose(session, i);
  }
  if (handle.kind == Kind::note && within(scene.notes))
    drag_note(scene.notes[handle.owner], drag, projection, pointer - last, place);
  if (handle.kind == Kind::ground && within(scene.world.ground.points))
    drag_ground(scene.world.ground.points, handle.owner, place);
  if (handle.kind == Kind::ground && !scene.world.ground.heights.empty())
    move_corner(scene.world.ground, drag.spot.place, place.y);
  if (handle.kind == Kind::prop && within(scene.world.props))
    drag_prop(scene.world.props[handle.owner], session.open.shot->frame.props[handle.owner],
              projection.in_world(pointer - last));
  if (handle.kind == Kind::goal && within(scene.world.bodies))
    drag_goal(session, handle.owner, projection, drag.spot.place, place);
}

void end_drag(Session& session) {
  const std::size_t owner = std::exchange(session.open.drag, std::nullopt)->spot.handle.owner;
  if (session.open.path && !session.open.path->empty() && owner < session.scene().world.chains.size())
    finish_path(session, owner);
}

std::string describe(const Session& session, const picture::Handle& handle) {
  const auto& rig = session.open.shot->frame.world->rig;
  switch (handle.kind) {
    case Kind::target: return session.open.path ? "Drag to record the path." : "The target. Drag it.";
    case Kind::pole: return "The pole: the limb bends toward it.";
    case Kind::aim: return "What the tip looks at. Drag it.";
    case Kind::root: return "The root. Drag it to move the chain.";
    case Kind::orbit: return "The target's path.";
    case Kind::input_joint: return "Drag to pose the input.";
    case Kind::rest_joint: return "Drag to reshape the rest pose.";
    case Kind::limit_swing:
    case Kind::limit_side_swing:
    case Kind::limit_axis:
    case Kind::limit_min:
    case Kind::limit_max: return "Drag to change the limit.";
    case Kind::move_axis: return fmt::format("Drag to move the target along {}.", "XYZ"[handle.part]);
    case Kind::pole_axis: return fmt::format("Drag to move the pole along {}.", "XYZ"[handle.part]);
    case Kind::solution: return "Another solution. Click to take it.";
    case Kind::turn_axis: return fmt::format("Drag to turn the target about {}.", "XYZ"[handle.part]);
    case Kind::landscape: return "Each point is a pose. Drag to choose the input pose.";
    case Kind::note: return "A note. Drag it.";
    case Kind::prop: return "A prop. Drag it.";
    case Kind::goal: return "Drag it, and the body walks there.";
    case Kind::rig_joint:
      return rig->data->skeleton.nodes[handle.owner].name + (session.open.editing.picked_joint
                                                                 ? "\nClick to end the chain here."
                                                                 : "\nClick to begin a chain here.");
    default: return "";
  }
}

void pan(scene::Camera& camera, const picture::Projection& projection, const Vec2& move) {
  if (move != Vec2(0)) camera.follow.reset();
  camera.center = glm::clamp(camera.center - projection.in_world(move), -1e12, 1e12);
}

void orbit(scene::Camera& camera, const Vec2& move) {
  constexpr double degrees_a_point = 0.4;
  camera.yaw = std::remainder(camera.yaw - move.x * degrees_a_point, 360);
  camera.pitch = std::clamp(camera.pitch + move.y * degrees_a_point, -90.0, 90.0);
}

void zoom(scene::Camera& camera, const picture::Projection& projection, const Vec2& pointer, double factor) {
  const auto [least, most] = std::minmax(camera.span[0], camera.span[1]);
  if (least / factor < 1e-6 && factor > 1) return;
  if (most / factor > 1e10 && factor < 1) return;
  camera.center = glm::mix(projection.under(pointer), camera.center, 1 / factor);
  camera.span = {camera.span[0] / factor, camera.span[1] / factor};
}

}  // namespace edit
