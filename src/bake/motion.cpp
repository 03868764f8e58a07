#include "bake/motion.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "base/error.hpp"
#include "export/bone_names.hpp"
#include "ik/engines/settings.hpp"
#include "play/compile.hpp"
#include "play/lap.hpp"
#include "play/play.hpp"
#include "play/strides.hpp"
#include "scene/rigging.hpp"

namespace bake {
namespace {

/// Where a plain chain's nodes are: the one that carries it, and then its joints. A branch has no carrier,
/// and its first joint is its trunk's.
struct PlainNodes {
  std::size_t chain = 0;
  int carrier = -1;
  std::vector<int> joints;
};

std::vector<PlainNodes> make_plain_rig(const scene::World& world, const std::vector<std::string>& only,
                                       rig::Rig& rig) {
  std::vector<ik::Node>& nodes = rig.skeleton.nodes;
  const auto add = [&](ik::Node node) {
    nodes.push_back(std::move(node));
    return static_cast<int>(nodes.size()) - 1;
  };
  std::vector<PlainNodes> chains;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const scene::Chain& chain = world.chains[i];
    if (scene::on_rig(chain) || (!only.empty() && std::ranges::count(only, chain.name) == 0)) continue;
    if (nodes.empty()) add({"iklab chains"});
    PlainNodes own{i};
    ik::Vec3 last(0);
    if (chain.attach) {
      const std::size_t trunk = *scene::find_named(world.chains, chain.attach->chain);
      own.joints.push_back(std::ranges::find(chains, trunk, &PlainNodes::chain)->joints[chain.attach->joint]);
      last = world.chains[trunk].joints[chain.attach->joint];
    } else {
      own.carrier = add({chain.name, 0});
    }
    for (std::size_t j = own.joints.size(); j < chain.joints.size(); ++j) {
      own.joints.push_back(add({exporter::plain_joint_name(chain, j),
                                j == 0 ? own.carrier : own.joints.back(),
                                {chain.joints[j] - last}}));
      rig.joints.push_back(own.joints.back());
      last = chain.joints[j];
    }
    chains.push_back(std::move(own));
  }
  return chains;
}

std::vector<ik::Transform> plain_locals(const rig::Rig& rig, const std::vector<PlainNodes>& chains,
                                        const play::Frame& frame, bool before_ik) {
  std::vector<ik::Transform> locals = ik::rest_locals(rig.skeleton);
  for (const auto& [chain, carrier, joints] : chains) {
    const play::ChainFrame& state = frame.chains[chain];
    const play::Pose& pose = before_ik ? state.limb.input : state.shown;
    if (carrier >= 0) locals[carrier] = {state.limb.to_world[3], state.limb.turn};
    for (std::size_t j = carrier >= 0 ? 0 : 1; j < pose.rotations.size(); ++j) {
      locals[joints[j]].rotation = pose.rotations[j];
      locals[joints[j]].translation += pose.shifts[j];
    }
  }
  return locals;
}

/// Gives a chain that an engine has solved its input pose again.
void restore_input(const play::Frame& frame, std::size_t chain, std::vector<ik::Transform>& locals) {
  const play::Limb& limb = frame.chains[chain].limb;
  for (std::size_t j = 0; j + 1 < limb.nodes.size(); ++j)
    locals[limb.nodes[j]].rotation = ik::engines::local_rotation(*limb.armature, j, limb.input.rotations[j]);
  if (const int hand = frame.compiled->chains[chain].hand; hand >= 0 && !frame.world->chains[chain].end)
    locals[hand].rotation = clip_locals(*frame.world->rig, frame.motion_time)[hand].rotation;
}

/// Takes out how far the rig has been carried, and the clip's own steady drift.
void leave_out_travel(const play::Frame& frame, const play::Strides& strides,
                      std::vector<ik::Transform>& locals) {
  const rig::Rig& rig = *frame.world->rig->data;
  const double laps = strides.lap > 0 ? glm::fract(frame.motion_time / strides.lap) : 0;
  const ik::Vec3 travel = frame.travel + strides.own_travel * laps;
  const int pelvis = frame.compiled->pelvis;
  std::set<int> tops;
  for (const play::FootTrack& foot : strides.feet) {
    const play::ChainNodes& nodes = frame.compiled->chains[foot.chain];
    for (const int node : {nodes.limb[0], nodes.hand}) {
      // Legs with no joint above them have the node that holds them for a pelvis.
      const bool is_carried = pelvis >= 0 && scene::is_at_or_below(rig.skeleton, node, pelvis);
      tops.insert(scene::top_joint(rig, is_carried ? pelvis : node));
    }
  }
  for (const int top : tops) {
    const int parent = rig.skeleton.nodes[top].parent;
    locals[top].translation -=
        glm::inverse(ik::Mat3(parent < 0 ? frame.compiled->skeleton.placement : frame.matrices[parent])) *
        travel;
  }
}

void add_keys(rig::Clip& clip, double time, const std::vector<ik::Transform>& locals) {
  clip.tracks.resize(locals.size());
  clip.duration = time;
  for (int node = 0; node < std::ssize(locals); ++node) {
    rig::Track& track = clip.tracks[node];
    const ik::Quat turn = glm::normalize(locals[node].rotation);
    // q and −q are one rotation, but some players take the long way between them.
    const bool flipped = !track.rotations.empty() && glm::dot(track.rotations.back().value, turn) < 0;
    track.node = node;
    track.translations.push_back({time, locals[node].translation});
    track.rotations.push_back({time, flipped ? -turn : turn});
    track.scales.push_back({time, locals[node].scale});
  }
}

template <class Value>
void drop_if_at_rest(base::Track<Value>& keys, const Value& rest) {
  constexpr double rounding = 1e-12;
  const auto at_rest = [&](const base::Keyframe<Value>& key) {
    return glm::length(key.value - rest) <= rounding * glm::length(rest);
  };
  if (std::ranges::all_of(keys, at_rest)) keys.clear();
}

void drop_still_tracks(rig::Clip& clip, const ik::Skeleton& skeleton, const std::set<int>& turned,
                       const rig::Clip& source = {}) {
  for (rig::Track& track : clip.tracks) {
    const ik::Transform& rest = skeleton.nodes[track.node].rest;
    const auto found = std::ranges::find(source.tracks, track.node, &rig::Track::node);
    const bool is_new = found == source.tracks.end();
    if (is_new || found->translations.empty()) drop_if_at_rest(track.translations, rest.translation);
    if (is_new || found->scales.empty()) drop_if_at_rest(track.scales, rest.scale);
    if (!turned.contains(track.node) && (is_new || found->rotations.empty()))
      drop_if_at_rest(track.rotations, rest.rotation);
  }
  std::erase_if(clip.tracks, [](const rig::Track& track) {
    return track.translations.empty() && track.rotations.empty() && track.scales.empty();
  });
}

}  // namespace

base::Job<Motion> record_motion(scene::World world, std::vector<std::string> before_ik, Travel travel,
                                base::Stop stop) {
  constexpr std::size_t most_poses = 20'000'000;  // Of a node on a frame. They take about 2 GB.
  Motion motion;
  const std::vector<PlainNodes> chains = make_plain_rig(world, before_ik, motion.plain);
  rig::Clip& plain_clip = motion.plain.clips.emplace_back();
  const int last = play::frame_count(world);
  const std::size_t nodes =
      motion.plain.skeleton.nodes.size() + (world.rig ? world.rig->data->skeleton.nodes.size() : 0);
  if (nodes > most_poses / last)
    base::fail("{} nodes on {} frames pass the limit of {} keys; lower the duration or the rate", nodes, last,
               most_poses);

  const bool is_solved = before_ik.empty();
  const rig::Clip still;
  const rig::Clip& source =
      world.rig && !world.rig->clip.empty() ? rig::find_clip(*world.rig->data, world.rig->clip) : still;
  std::optional<play::Lap> lap = is_solved ? std::optional<play::Lap>(world) : std::nullopt;
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  std::optional<play::Strides> strides;
  for (int k = 0; k <= last; ++k) {
    if (k == last) {
      // Just before the clip begins again. A file's length is a float, so it is a whole number of laps only
      // nearly.
      const double laps =
          source.duration > 0 ? std::round(world.duration / source.duration) * source.duration : 0;
      play::play_moment(
          frame, k, (std::abs(laps - world.duration) < 1e-4 ? laps : world.duration) * (1 - 1e-12), {}, stop);
    } else if (lap) {
      frame = lap->at(k);
    } else {
      play::play_frame(frame, k, {}, stop);
    }
    co_await base::Pause();
    std::vector<ik::Transform> locals = frame.locals;
    for (const std::string& chain : before_ik)
      restore_input(frame, *scene::find_named(world.chains, chain), locals);
    if (travel == Travel::left_out && world.rig) {
      if (!strides) strides = find_strides(frame);
      leave_out_travel(frame, *strides, locals);
    }
    const double time = motion.times.emplace_back(k == last ? world.duration : frame.time);
    motion.clip_times.push_back(source.duration > 0 ? std::fmod(frame.motion_time, source.duration)
                                                    : frame.motion_time);
    add_keys(motion.on_rig, time, locals);
    add_keys(plain_clip, time, plain_locals(motion.plain, chains, frame, !is_solved));
  }
  std::set<int> turned;
  for (const PlainNodes& chain : chains) turned.insert(chain.joints.begin(), chain.joints.end() - 1);
  drop_still_tracks(plain_clip, motion.plain.skeleton, is_solved ? turned : std::set<int>());
  turned.clear();
  for (const play::ChainFrame& chain : frame.chains) {
    if (is_solved && !chain.limb.nodes.empty())
      turned.insert(chain.limb.nodes.begin(), chain.limb.nodes.end() - 1);
  }
  if (world.rig) drop_still_tracks(motion.on_rig, world.rig->data->skeleton, turned, source);
  co_return motion;
}

}  // namespace bake
