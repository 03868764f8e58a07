#include "export/replay.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "play/play.hpp"
#include "scene/engines.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"
#include "scene/tracks.hpp"
#include "tune/survey.hpp"

namespace exporter {

std::vector<scene::World> in_engine(const play::Frame& frame, std::size_t chain, ik::Variant variant) {
  const scene::World& given = *frame.world.source();
  const std::string& name = given.chains[chain].name;
  scene::World world = given;
  std::set<std::string> left_out;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    scene::Chain& each = world.chains[i];
    each.pinned.reset();
    if (i != chain && frame.chains[i].lead == frame.chains[chain].lead) left_out.insert(each.name);
    const auto* leader = each.target.as<scene::SameAs>();
    if (leader && left_out.contains(*leader))
      each.target = world.chains[scene::target_owner(world, i)].target;
  }
  scene::Chain& alone = world.chains[chain];
  if (alone.target.as<scene::Loop>()) alone.target = {.held = frame.chains[chain].goal.target};
  if (alone.attach) alone.joints = frame.chains[chain].limb.rest;
  alone.attach.reset();
  alone.start.reset();
  alone.carries.clear();
  for (std::optional<scene::Limit>& limit : alone.tuning.limits) {
    // An engine's look-at takes a cone.
    if (limit && limit->type == scene::LimitType::swing_twist && looks(alone))
      limit = {.type = scene::LimitType::cone, .angle = std::max(limit->swing, limit->side_swing)};
  }
  alone.mistake = scene::Mistake::none;
  scene::erase_chains(world, [&](const scene::Chain& other) { return left_out.contains(other.name); });
  scene::Chain& kept = world.chains[*scene::find_named(world.chains, name)];
  const ik::Solver own = kept.tuning.solver;
  const std::vector<ik::Solver> able = scene::solvers_for(world, kept, variant);
  kept.tuning = scene::with_variant(world, kept, variant);
  const ik::Solver nearest = kept.tuning.solver;
  std::vector worlds{tune::world_for(world, name)};
  for (const ik::Solver solver : able) {
    kept.tuning.solver = solver;
    if (nearest != own && solver != nearest && solver != ik::Solver::look_at)
      worlds.push_back(tune::world_for(world, name));
  }
  return worlds;
}

std::vector<std::string> carriers_of(const play::Frame& frame, const std::string& chain) {
  const scene::World& world = *frame.world;
  const std::vector<int>& own = frame.chains[*scene::find_named(world.chains, chain)].limb.nodes;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < world.chains.size() && !own.empty(); ++i) {
    const std::vector<int>& nodes = frame.chains[i].limb.nodes;
    if (!nodes.empty() && nodes[0] != own[0] &&
        scene::is_at_or_below(world.rig->data->skeleton, own[0], nodes[0]))
      names.push_back(world.chains[i].name);
  }
  return names;
}

base::Job<Replay> compare(scene::World own, scene::World there, std::string chain, base::Stop stop) {
  play::Frame here = play::before_start(std::make_shared<scene::World>(tune::world_for(own, chain)));
  play::Frame engine = play::before_start(std::make_shared<scene::World>(there));
  const play::ChainFrame& drawn = here.chains[*scene::find_named(here.world->chains, chain)];
  const play::ChainFrame& played = engine.chains[*scene::find_named(there.chains, chain)];
  Replay replay{.frames = play::frame_count(own)};
  ik::Mat4 first_place(1);
  std::vector<double> errors;
  for (int k = 0; k < replay.frames; ++k) {
    play::play_frame(here, k, {}, stop);
    play::play_frame(engine, k, {}, stop);
    co_await base::Pause();
    if (k == 0) first_place = played.limb.armature->to_world;
    replay.skeleton_moves |= played.limb.armature->to_world != first_place;
    ik::Quat drawn_turn = drawn.limb.turn;
    ik::Quat played_turn = played.limb.turn;
    for (std::size_t j = 0; j < drawn.shown.rotations.size(); ++j) {
      drawn_turn *= drawn.shown.rotations[j];
      played_turn *= played.shown.rotations[j];
      const double turn = glm::length(ik::turn_vector(drawn_turn * glm::conjugate(played_turn)));
      replay.turn_gap = std::max(replay.turn_gap, ik::degrees(turn));
    }
    for (std::size_t j = 0; j < drawn.shown.joints.size(); ++j)
      replay.gap = std::max(replay.gap, glm::distance(drawn.shown.joints[j], played.shown.joints[j]));
    if (play::out_of_reach(played.result)) {
      ++replay.unreachable;
      continue;
    }
    errors.push_back(played.result.error);
    replay.share += played.result.status == ik::Status::reached;
    replay.own_share += drawn.result.status == ik::Status::reached;
  }
  const int counted = std::max(1, replay.frames - replay.unreachable);
  std::ranges::sort(errors);
  if (!errors.empty()) replay.error_p99 = errors[(errors.size() * 99 + 99) / 100 - 1];
  replay.share /= counted;
  replay.own_share /= counted;
  co_return replay;
}

}  // namespace exporter
