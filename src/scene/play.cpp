#include "scene/play.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <unordered_map>

#include "scene/branches.hpp"
#include "scene/mistakes.hpp"
#include "scene/rigging.hpp"
#include "scene/solving.hpp"
#include "scene/target.hpp"
#include "scene/walking.hpp"

namespace scene {
namespace {

/// Which chains belong together.
struct Links {
  std::unordered_map<std::string_view, std::size_t> index;          ///< By name, if any chain names another.
  std::unordered_map<std::size_t, std::vector<std::size_t>> trees;  ///< Members, by trunk.
  std::vector<std::vector<std::size_t>> legs;                       ///< By body.
};

Links links_of(const World& world) {
  Links links;
  links.legs.resize(world.bodies.size());
  const bool named = std::ranges::any_of(
      world.chains, [](const Chain& chain) { return chain.attach || !chain.target.same_as.empty(); });
  std::unordered_map<std::size_t, std::size_t> trunk_of;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    if (named) links.index[chain.name] = i;
    if (chain.target.step) links.legs[*find_named(world.bodies, chain.target.step->body)].push_back(i);
    if (!chain.attach) continue;
    const std::size_t parent = links.index[chain.attach->chain];
    const std::size_t trunk = trunk_of.contains(parent) ? trunk_of[parent] : parent;
    trunk_of[i] = trunk;
    links.trees.try_emplace(trunk, 1, trunk).first->second.push_back(i);
  }
  return links;
}

/// Everything about a chain's goal that does not wait for its limb.
void set_goal(std::size_t index, const Links& links, Frame& frame) {
  const World& world = *frame.world;
  const Chain& chain = world.chains[index];
  const Target& target = chain.target;
  ik::Goal& goal =
      frame.chains[index].goal = {.pole = chain.pole, .bend = chain.tuning.bend, .forward = chain.forward};
  if (!target.held && target.follow) {
    goal.target = Vec3(frame.matrices[rig::find_joint(*world.rig->data, target.follow->joint)][3]) +
                  target.follow->offset;
  } else if (!target.held && !target.same_as.empty()) {
    goal.target = frame.chains[links.index.at(target.same_as)].goal.target;
  } else if (!target.step) {
    goal.target = point_at(target, frame.time);
  }
  if (chain.tuning.solver == ik::Solver::dls) {
    for (const Obstacle& obstacle : world.obstacles)
      goal.obstacles.push_back({obstacle.center, obstacle.radius});
  }
  frame.chains[index].weight = weight_at(chain, frame.time);
}

void set_limb(const Chain& chain, ik::Limb limb, ChainFrame& state) {
  state.limb = std::move(limb);
  if (chain.pole && chain.pole_rides) state.goal.pole = ik::transform_point(state.limb.to_world, *chain.pole);
  if (const auto& orientation = chain.orientation) {
    const auto& rest = state.limb.chain.rest;
    state.goal.orientation =
        ik::turn_about(glm::normalize(orientation->direction), ik::radians(orientation->roll)) *
        ik::turn_between(rest.back() - rest[rest.size() - 2], orientation->direction);
  }
}

void set_start(const Chain& chain, const Tuning& tuning, const Frame& frame, ChainFrame& state) {
  const bool warm = tuning.warm_start && !makes(chain, Mistake::bind_pose);
  state.start = state.limb.input;
  if (!warm) return;
  if (chain.start && starts_at(*frame.world, chain.start->time, frame.index)) {
    state.start.rotations = chain.start->rotations;
    for (Quat& rotation : state.start.rotations) {
      // Typed values need this; saved ones must stay as they are to the last bit.
      if (std::abs(glm::length(rotation) - 1) > 1e-12) rotation = glm::normalize(rotation);
    }
    if (tuning.free_root && chain.start->root) state.start.joints[0] = *chain.start->root;
  } else if (!state.solved.rotations.empty()) {
    state.start.rotations = state.solved.rotations;
    if (tuning.free_root) state.start.joints[0] = state.solved.joints[0];
  }
  ik::forward_kinematics(state.limb.chain, state.start);
}

void reset_trace(const Chain& chain, const Tracing& tracing, ChainFrame& state) {
  constexpr std::size_t most_points = 2'000'000;
  state.trace = {};
  state.trace.max_steps =
      tracing.steps_of == chain.name ? most_points / state.start.joints.size() : tracing.steps;
}

void solve_alone(const Chain& chain, bool traced, ChainFrame& state) {
  ik::Trace* trace = traced ? &state.trace : nullptr;
  state.solved = state.start;
  if (solve_wrongly(chain, state, trace)) return;
  state.result = solve_carried(state.limb, state.goal, settings_of(chain.tuning), state.solved, trace);
}

void show(const Chain& chain, ChainFrame& state) {
  state.shown = state.weight == 1 ? state.solved
                                  : ik::blend(state.limb.chain, state.limb.input, state.solved, state.weight);
  if (makes(chain, Mistake::world_as_local)) write_world_as_local(state.limb.chain, state.shown);
  if (state.limb.stretches) ik::place_limb(state.limb, state.shown);
}

/// Limbs nearer the rig's root go first, so that an arm is solved from where the spine has put it.
void solve_rig(const Tracing& tracing, ik::Skeleton skeleton, Frame& frame) {
  const World& world = *frame.world;
  std::vector<std::pair<std::vector<int>, std::size_t>> limbs;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    if (!on_rig(chain)) continue;
    const auto& nodes = limbs.emplace_back(limb_nodes(*world.rig->data, chain), i).first;
    for (std::size_t bone = 0; bone < chain.stretch.size(); ++bone) {
      skeleton.nodes[nodes[bone + 1]].rest.translation *= chain.stretch[bone];
      frame.locals[nodes[bone + 1]].translation *= chain.stretch[bone];
    }
  }
  std::ranges::stable_sort(limbs, {}, [](const auto& limb) { return limb.first.front(); });
  for (const auto& [nodes, i] : limbs) {
    const Chain& chain = world.chains[i];
    ChainFrame& state = frame.chains[i];
    set_limb(chain, ik::cut_limb(skeleton, frame.locals, nodes.front(), nodes.back()), state);
    state.limb.chain.limits = limits_of(chain.tuning);
    set_start(chain, chain.tuning, frame, state);
    reset_trace(chain, tracing, state);
    solve_alone(chain, tracing.errors, state);
    show(chain, state);
    ik::write_limb(state.limb, state.shown, frame.locals);
  }
  frame.matrices = ik::world_matrices(skeleton, frame.locals);
}

template <class T>
void keep_last(std::vector<T>& items, T item, std::size_t count) {
  if (items.size() >= count) items.erase(items.begin());
  items.push_back(std::move(item));
}

void remember(const Frame& frame, ChainFrame& state) {
  const World& world = *frame.world;
  if (world.echo.trail > 0) {
    keep_last(state.trail, ik::transform_point(state.limb.to_world, state.shown.joints.back()),
              static_cast<std::size_t>(frame_at(world, world.echo.trail)) + 1);
  }
  if (world.echo.ghosts > 0 && frame.index % std::max(1, frame_at(world, world.echo.ghost_gap)) == 0) {
    keep_last(state.ghosts, shown_joints(state), static_cast<std::size_t>(world.echo.ghosts));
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

void play(Frame& frame, int index, const Tracing& tracing, const std::stop_token& stop) {
  const World& world = *frame.world;
  const Links links = links_of(world);
  const auto trunk_of = [&](const Chain& branch) -> ChainFrame& {
    return frame.chains[links.index.at(branch.attach->chain)];
  };
  frame.index = index;
  frame.time = index / world.rate;

  ik::Skeleton skeleton;
  if (world.rig) {
    skeleton = scaled_skeleton(*world.rig);
    frame.locals = clip_locals(*world.rig, frame.time);
    frame.matrices = ik::world_matrices(skeleton, frame.locals);
  }
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    ChainFrame& state = frame.chains[i];
    set_goal(i, links, frame);
    if (!on_rig(chain)) set_limb(chain, plain_limb(chain, frame.time), state);
    if (chain.attach) {
      state.limb.chain.rest[0] = trunk_of(chain).limb.chain.rest[chain.attach->joint];
      seat_on_hub(trunk_of(chain).limb.input, chain.attach->joint, state.limb.chain, state.limb.input);
    }
  }
  for (std::size_t i = 0; i < world.bodies.size(); ++i) walk(i, links.legs[i], frame);
  if (world.rig) solve_rig(tracing, std::move(skeleton), frame);

  for (std::size_t i = 0; i < world.chains.size() && !stop.stop_requested(); ++i) {
    const Chain& chain = world.chains[i];
    ChainFrame& state = frame.chains[i];
    if (const auto tree = links.trees.find(i); tree != links.trees.end()) {
      for (const std::size_t member : tree->second) {
        set_start(world.chains[member], chain.tuning, frame, frame.chains[member]);
        reset_trace(world.chains[member], tracing, frame.chains[member]);
      }
      solve_branches(tree->second, tracing.errors, frame);
    } else if (!on_rig(chain) && !chain.attach) {
      set_start(chain, chain.tuning, frame, state);
      reset_trace(chain, tracing, state);
      solve_alone(chain, tracing.errors, state);
    }
    if (!on_rig(chain)) show(chain, state);
    if (chain.attach) seat_on_hub(trunk_of(chain).shown, chain.attach->joint, state.limb.chain, state.shown);
    remember(frame, state);
  }
}

void seek(Frame& frame, int index, const Tracing& tracing, const std::stop_token& stop) {
  if (index < frame.index) frame = before_start(frame.world);
  while (frame.index < index && !stop.stop_requested()) {
    play(frame, frame.index + 1, frame.index + 1 == index ? tracing : Tracing{}, stop);
  }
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

}  // namespace scene
