#include "play/play.hpp"

#include <algorithm>
#include <cmath>

#include "play/limbs.hpp"
#include "play/solve_group.hpp"
#include "play/walking.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"

namespace play {
namespace {

/// Puts the clip's pose in the frame. Returns the rig's skeleton, or none.
ik::Skeleton sample_clip(Frame& frame) {
  const World& world = *frame.world;
  if (!world.rig) return {};
  ik::Skeleton skeleton = scaled_skeleton(*world.rig);
  frame.locals = clip_locals(*world.rig, frame.time);
  frame.matrices = ik::world_matrices(skeleton, frame.locals);
  return skeleton;
}

/// Gives each chain its limb, as far as that is known before any solve, and its weight.
void set_limbs(ik::Skeleton& skeleton, Frame& frame) {
  const World& world = *frame.world;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    ChainFrame& state = frame.chains[i];
    state.weight = weight_at(chain, frame.time);
    state.limb =
        on_rig(chain) ? Limb{.nodes = limb_nodes(*world.rig->data, chain)} : plain_limb(chain, frame.time);
    for (std::size_t bone = 0; bone < chain.stretch.size(); ++bone) {
      const int node = state.limb.nodes[bone + 1];
      skeleton.nodes[node].rest.translation *= chain.stretch[bone];
      frame.locals[node].translation *= chain.stretch[bone];
    }
  }
}

/// Footsteps, shared targets and loops are left for later.
void place_goals(Frame& frame) {
  const World& world = *frame.world;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    const Target& target = chain.target;
    Goal& goal = frame.chains[i].goal = {.target_weight = chain.target_weight,
                                         .looks = looks(chain),
                                         .eye_at_bone = takes(chain.tuning, ik::Feature::aims_bone),
                                         .pole = chain.pole,
                                         .pole_weight = chain.pole_weight,
                                         .bend = chain.tuning.bend,
                                         .aim = chain.aim,
                                         .forward = chain.forward,
                                         .up = chain.up,
                                         .stay_pose = chain.stay_pose};
    if (!target.held && target.as<scene::Follow>()) {
      goal.target =
          Vec3(frame.matrices[rig::find_joint(*world.rig->data, target.as<scene::Follow>()->joint)][3]) +
          target.as<scene::Follow>()->offset;
    } else if (target.held ||
               (!target.as<scene::Footstep>() && !target.as<scene::Loop>() && !target.as<scene::SameAs>())) {
      goal.target = point_at(target, frame.time);
    }
  }
}

void meet_ground(Frame& frame) {
  const World& world = *frame.world;
  std::vector<std::vector<std::size_t>> legs(world.bodies.size());
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (const auto* step = world.chains[i].target.as<scene::Footstep>())
      legs[*find_named(world.bodies, step->body)].push_back(i);
  }
  for (std::size_t body = 0; body < world.bodies.size(); ++body) walk(body, legs[body], frame);
}

void share_targets(const ChainIndex& index, Frame& frame) {
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    const Target& target = frame.world->chains[i].target;
    if (!target.held && target.as<scene::SameAs>())
      frame.chains[i].goal.target = frame.chains[index[*target.as<scene::SameAs>()]].goal.target;
  }
}

template <class T>
void keep_last(std::vector<T>& items, T item, std::size_t count) {
  if (items.size() >= count) items.erase(items.begin());
  items.push_back(std::move(item));
}

void remember(const Frame& frame, ChainFrame& state) {
  const World& world = *frame.world;
  if (world.echo.trail > 0) {
    keep_last(state.trail, state.shown.joints.back(),
              static_cast<std::size_t>(frame_at(world, world.echo.trail)) + 1);
  }
  if (world.echo.ghosts > 0 && frame.index % std::max(1, frame_at(world, world.echo.ghost_gap)) == 0) {
    keep_last(state.ghosts, state.shown.joints, static_cast<std::size_t>(world.echo.ghosts));
  }
}

}  // namespace

int frame_count(const World& world) {
  return std::max(1, static_cast<int>(std::ceil(world.duration * world.rate - 1e-6)));
}

int frame_at(const World& world, double time) { return static_cast<int>(time * world.rate + 1e-6); }

bool starts_at(const World& world, double time, int frame) {
  return frame == 0 || frame == frame_at(world, time);
}

Frame before_start(std::shared_ptr<const World> world) {
  Frame frame{.world = std::move(world)};
  frame.chains.resize(frame.world->chains.size());
  for (const Body& body : frame.world->bodies)
    frame.bodies.push_back({.gait = {.at = {body.center.x, body.center.z}}});
  return frame;
}

void play_frame(Frame& frame, int index, const Tracing& tracing, base::Stop stop) {
  frame.index = index;
  frame.time = index / frame.world->rate;
  const ChainIndex by_name(*frame.world);

  ik::Skeleton skeleton = sample_clip(frame);
  place_goals(frame);
  set_limbs(skeleton, frame);
  meet_ground(frame);
  share_targets(by_name, frame);
  for (const Group& group : groups_of(frame, by_name)) {
    if (stop.requested()) return;
    solve_group(group, by_name, skeleton, tracing, stop, frame);
  }
  if (frame.world->rig) frame.matrices = ik::world_matrices(skeleton, frame.locals);
  for (ChainFrame& state : frame.chains) remember(frame, state);
}

void seek(Frame& frame, int index, const Tracing& tracing) {
  if (index < frame.index) frame = before_start(frame.world);
  while (frame.index < index) {
    play_frame(frame, frame.index + 1, frame.index + 1 == index ? tracing : Tracing{});
  }
}

base::Job<Frame> play_to(Frame frame, int index, base::Stop stop) {
  if (index < frame.index) frame = before_start(frame.world);
  while (frame.index < index) {
    play_frame(frame, frame.index + 1, {}, stop);
    co_await base::Pause();
  }
  co_return std::move(frame);
}

Frame frame_of(const World& world, double time, const Tracing& tracing) {
  Frame frame = before_start(std::make_shared<World>(world));
  seek(frame, frame_at(world, time), tracing);
  return frame;
}

std::optional<World> pinned_world(const World& world) {
  if (std::ranges::none_of(world.chains, [](const Chain& chain) { return chain.pinned.has_value(); }))
    return std::nullopt;
  World pinned = world;
  for (Chain& chain : pinned.chains) chain.tuning = chain.pinned.value_or(chain.tuning);
  return pinned;
}

}  // namespace play
