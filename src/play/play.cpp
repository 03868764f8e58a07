#include "play/play.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <tuple>
#include <utility>

#include "play/compile.hpp"
#include "play/goals.hpp"
#include "play/group_body.hpp"
#include "play/limbs.hpp"
#include "play/planting.hpp"
#include "play/posing.hpp"
#include "play/solve_group.hpp"
#include "play/torso.hpp"
#include "play/walking.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// Makes the frame of the timeline's present time ready: its fields, its clocks, and what it begins from.
/// While the motion holds still the same solve is made again, as in a paused window, until a target is moved.
void follow_tracks(Frame& frame) {
  using enum scene::Effect;
  constexpr double longest_step = 0.25;  // Seconds. A longer one is a jump.
  scene::Effect effect = frame.world.go_to(frame.time);
  const double usual_step = 1 / frame.world->rate;
  const double motion_time = frame.world.motion_time(frame.time);
  if (frame.before_hold && motion_time == frame.motion_time && !has(effect, goal)) {
    const Frame& before = *frame.before_hold;
    effect = effect | (before.compiled == frame.compiled ? settings : body);
    std::tie(frame.chains, frame.bodies, frame.groups, frame.torso_pull, frame.grouped_as_on) =
        std::tie(before.chains, before.bodies, before.groups, before.torso_pull, before.grouped_as_on);
  } else {
    const double step = motion_time - frame.motion_time;
    const bool is_retimed =
        motion_time != frame.time && step >= 0 && step < std::max(longest_step, usual_step);
    frame.motion_step = is_retimed ? step : usual_step;
    frame.before_hold.reset();
    if (frame.world.motion_time((frame.index + 1) / frame.world->rate) == motion_time)
      frame.before_hold = std::make_shared<Frame>(frame);
  }
  frame.motion_time = motion_time;
  if (has(effect, body)) frame.compiled.reset();
  if (has(effect, body) || has(effect, settings)) retune_groups(frame);
}

void compile_once(Frame& frame) {
  if (frame.compiled && frame.compiled->source == frame.world.source()) return;
  frame.compiled = std::make_shared<CompiledWorld>(compile(frame.world));
  frame.strides.reset();
  frame.footwork.reset();
  frame.grouped_as_on.clear();
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    const Chain& chain = frame.world->chains[i];
    const ChainNodes& nodes = frame.compiled->chains[i];
    frame.chains[i].limb = on_rig(chain) ? Limb{.nodes = nodes.limb} : plain_limb(chain, frame.motion_time);
    frame.chains[i].pulls_body = nodes.pulls_body;
  }
}

/// The clip's pose, each plain chain's input pose, and every weight.
void sample_input(Frame& frame) {
  const World& world = *frame.world;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    frame.chains[i].weight = weight_at(chain, frame.motion_time);
    if (!on_rig(chain) && (chain.input.size() > 1 || is_leg(chain) || !chain.values.empty()))
      frame.chains[i].limb = plain_limb(chain, frame.motion_time);
  }
  if (!world.rig) return;
  frame.locals = clip_locals(*world.rig, frame.motion_time);
  // A chain's own joints get their values as an input pose, which is measured from rest.
  for (std::size_t i = 0; i < world.chains.size() && rig::is_robot(*world.rig->data); ++i) {
    const std::vector<int>& nodes = frame.chains[i].limb.nodes;
    for (std::size_t j = 1; j + 1 < nodes.size(); ++j)
      frame.locals[nodes[j]] = frame.compiled->skeleton.nodes[nodes[j]].rest;
  }
  frame.locals.insert(frame.locals.end(), frame.compiled->ends.begin(), frame.compiled->ends.end());
  frame.matrices = ik::world_matrices(frame.compiled->skeleton, frame.locals);
  frame.turned_nodes.clear();
  frame.moved_nodes.clear();
}

/// It comes after the goals, which follow the clip as it was made.
void stretch_limbs(Frame& frame) {
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    const std::vector<double>& stretch = frame.world->chains[i].stretch;
    const std::vector<int>& nodes = frame.chains[i].limb.nodes;
    for (std::size_t bone = 0; bone < stretch.size(); ++bone) {
      frame.locals[nodes[bone + 1]].translation *= stretch[bone];
      const bool is_end = frame.world->chains[i].end && bone + 1 == stretch.size();
      if (stretch[bone] != 1 && !is_end) frame.moved_nodes.insert(nodes[bone + 1]);
    }
    if (!stretch.empty()) place_nodes(frame, nodes[0]);
  }
}

void meet_ground(Frame& frame) {
  const World& world = *frame.world;
  if (world.rig) stand_rig(frame);
  for (std::size_t i = 0; i < world.chains.size() && frame.strides; ++i) {
    if (!world.chains[i].plant) follow_rig(i, frame);
  }
  std::vector<std::vector<std::size_t>> legs(world.bodies.size());
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (const auto* step = world.chains[i].target.as<scene::Footstep>())
      legs[*find_named(world.bodies, step->body)].push_back(i);
  }
  for (std::size_t body = 0; body < world.bodies.size(); ++body) walk(body, legs[body], frame);
}

/// The pull on the torso, and then each group. The goals that ride are taken from `mounts`.
void solve_pose(std::span<const std::optional<Placement>> mounts, const Tracing& tracing, base::Stop stop,
                Frame& frame) {
  mount_goals(mounts, frame);
  share_targets(frame);
  if (frame.world->rig) {
    pull_torso(frame);
    for (std::size_t i = 0; i < frame.chains.size(); ++i) {
      if (goes_with_body(frame.world->chains[i])) follow_rig(i, frame);
    }
    share_targets(frame);
  }
  for (GroupFrame& group : frame.groups) {
    if (stop.requested()) return;
    solve_group(group, tracing, stop, frame);
  }
}

bool have_settled(std::span<const std::optional<Placement>> before,
                  std::span<const std::optional<Placement>> after) {
  constexpr double still = 1e-7;  // Metres, or radians.
  return std::ranges::equal(before, after, [](const auto& a, const auto& b) {
    return !a || glm::distance(a->position, b->position) +
                         glm::length(ik::turn_vector(a->turn * glm::conjugate(b->turn))) <
                     still;
  });
}

/// Where riders keep moving one another, each is judged against its target's last place.
void judge_riders(std::span<const std::optional<Placement>> mounts, Frame& frame) {
  std::vector<Vec3> solved_for;
  solved_for.reserve(frame.chains.size());
  for (const ChainFrame& state : frame.chains) solved_for.push_back(state.goal.target);
  mount_goals(mounts, frame);
  share_targets(frame);
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    ChainFrame& state = frame.chains[i];
    if (state.goal.target == solved_for[i]) continue;
    const Vec3 toward = state.goal.target - eye_of(state.goal, state.solved.joints);
    const Vec3 sight = whole_turn(state.limb, state.solved, state.solved.rotations.size() - 1) *
                       glm::normalize(state.goal.forward);
    Result& result = state.result;
    result.error = result.tasks[0].error =
        glm::length(toward - sight * (state.goal.looks ? std::max(0.0, glm::dot(toward, sight)) : 0));
    if (result.error <= frame.world->chains[i].tuning.tolerance || result.status != ik::Status::reached)
      continue;
    result.status = ik::Status::stalled;
    result.tasks[0].met = false;
  }
}

/// A target that rides on a solved joint is known only after the solve, so that is repeated until it stays
/// put.
void solve_with_riders(const Tracing& tracing, base::Stop stop, Frame& frame) {
  constexpr int most_passes = 8;
  std::vector<std::optional<Placement>> mounts = find_mounts(frame);
  const std::optional<Frame> unsolved =
      mounts.empty() || !frame.world->rig ? std::nullopt : std::optional(frame);
  for (int pass = 1;; ++pass) {
    solve_pose(mounts, tracing, stop, frame);
    const std::vector<std::optional<Placement>> used = std::exchange(mounts, find_mounts(frame));
    if (!unsolved || stop.requested() || have_settled(used, mounts)) return;
    if (pass == most_passes) return judge_riders(mounts, frame);
    frame = *unsolved;
  }
}

template <class T>
void keep_last(std::vector<T>& items, T item, std::size_t count) {
  if (items.size() >= count) items.erase(items.begin());
  items.push_back(std::move(item));
}

void record_echo(const Frame& frame, ChainFrame& state) {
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
  return std::max(1, static_cast<int>(std::ceil(world.duration * world.rate - 1e-3)));
}

bool starts_at(const Frame& frame, double time) {
  const int index = frame.before_hold ? frame.before_hold->index : frame.index;
  return index == 0 || index == frame_at(*frame.world, time);
}

Frame before_start(std::shared_ptr<const World> world) {
  Frame frame{.world = KeyedWorld(std::move(world))};
  frame.chains.resize(frame.world->chains.size());
  for (const Body& body : frame.world->bodies)
    frame.bodies.push_back({.gait = {.at = {body.center.x, body.center.z}}});
  return frame;
}

void play_frame(Frame& frame, int index, const Tracing& tracing, base::Stop stop) {
  play_moment(frame, index, index / frame.world->rate, tracing, stop);
}

void play_moment(Frame& frame, int index, double time, const Tracing& tracing, base::Stop stop) {
  frame.index = index;
  frame.time = time;
  follow_tracks(frame);
  compile_once(frame);
  sample_input(frame);
  place_goals(frame);
  stretch_limbs(frame);
  meet_ground(frame);
  form_groups(frame);
  solve_with_riders(tracing, stop, frame);
  if (stop.requested()) return;
  if (frame.world->rig) {
    frame.locals.resize(frame.world->rig->data->skeleton.nodes.size());
    frame.matrices.resize(frame.locals.size());
  }
  for (ChainFrame& state : frame.chains) record_echo(frame, state);
}

void seek(Frame& frame, int index, const Tracing& tracing) {
  if (index < frame.index) frame = before_start(frame.world.source());
  while (frame.index < index) {
    play_frame(frame, frame.index + 1, frame.index + 1 == index ? tracing : Tracing{});
  }
}

base::Job<Frame> play_to(Frame frame, int index, base::Stop stop) {
  if (index < frame.index) frame = before_start(frame.world.source());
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

std::optional<Frame> with_studied(const Frame& frame, std::string_view chain) {
  const auto index = find_named(frame.world->chains, chain);
  if (!index || !frame.chains[*index].from_input) return std::nullopt;
  Frame copy = frame;
  for (const std::size_t member : frame.groups[frame.chains[*index].group].chains)
    copy.chains[member] = studied(frame.chains[member]);
  return copy;
}

}  // namespace play
