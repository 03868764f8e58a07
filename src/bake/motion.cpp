#include "bake/motion.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "base/error.hpp"
#include "export/bone_names.hpp"
#include "ik/engines/settings.hpp"
#include "play/play.hpp"

namespace bake {
namespace {

/// Where a plain chain's nodes are: the one that carries it, and then its joints. A branch has no carrier,
/// and its first joint is its trunk's.
struct PlainNodes {
  std::size_t chain = 0;
  int carrier = -1;
  std::vector<int> joints;
};

std::vector<PlainNodes> make_plain_rig(const scene::World& world, const std::optional<std::string>& only,
                                       rig::Rig& rig) {
  std::vector<ik::Node>& nodes = rig.skeleton.nodes;
  const auto add = [&](ik::Node node) {
    nodes.push_back(std::move(node));
    return static_cast<int>(nodes.size()) - 1;
  };
  std::vector<PlainNodes> chains;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const scene::Chain& chain = world.chains[i];
    if (scene::on_rig(chain) || (only && chain.name != *only)) continue;
    if (nodes.empty())
      add({"iklab chains", -1, {.scale = ik::Vec3(world.rig && !only ? 1 / world.rig->scale : 1)}});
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
void restore_input(const play::Limb& limb, std::vector<ik::Transform>& locals) {
  for (std::size_t j = 0; j + 1 < limb.nodes.size(); ++j)
    locals[limb.nodes[j]].rotation = ik::engines::local_rotation(*limb.armature, j, limb.input.rotations[j]);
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

void drop_still_tracks(rig::Clip& clip, const ik::Skeleton& skeleton, const std::set<int>& turned) {
  for (rig::Track& track : clip.tracks) {
    const ik::Transform& rest = skeleton.nodes[track.node].rest;
    drop_if_at_rest(track.translations, rest.translation);
    drop_if_at_rest(track.scales, rest.scale);
    if (!turned.contains(track.node)) drop_if_at_rest(track.rotations, rest.rotation);
  }
  std::erase_if(clip.tracks, [](const rig::Track& track) {
    return track.translations.empty() && track.rotations.empty() && track.scales.empty();
  });
}

}  // namespace

base::Job<Motion> record_motion(scene::World world, std::optional<std::string> before_ik, base::Stop stop) {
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

  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  for (int k = 0; k <= last; ++k) {
    play::play_frame(frame, k, {}, stop);
    co_await base::Pause();
    if (before_ik)
      restore_input(frame.chains[*scene::find_named(world.chains, *before_ik)].limb, frame.locals);
    add_keys(motion.on_rig, frame.time, frame.locals);
    add_keys(plain_clip, frame.time, plain_locals(motion.plain, chains, frame, before_ik.has_value()));
  }
  std::set<int> turned;
  for (const PlainNodes& chain : chains) turned.insert(chain.joints.begin(), chain.joints.end() - 1);
  drop_still_tracks(plain_clip, motion.plain.skeleton, before_ik ? std::set<int>() : turned);
  turned.clear();
  for (const play::ChainFrame& chain : frame.chains) {
    if (!before_ik && !chain.limb.nodes.empty())
      turned.insert(chain.limb.nodes.begin(), chain.limb.nodes.end() - 1);
  }
  if (world.rig) drop_still_tracks(motion.on_rig, world.rig->data->skeleton, turned);
  co_return motion;
}

}  // namespace bake
