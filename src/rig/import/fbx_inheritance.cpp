// A model may take its parent's scale along its own axes, or not at all, as a Maya joint with segment scale
// compensation does. Where the parent's scale is even, the child's own can cancel it. An uneven one would
// shear the child, so it is moved off the parent to a new node below, which carries the parent's skin.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "rig/import/fbx_parts.hpp"
#include "rig/import/resample.hpp"

namespace rig::fbx {
namespace {

enum class Inherit { along_own_axes, plainly, not_from_parent };

using Keys = base::Track<ik::Vec3>;

struct Heir {
  Inherit rule = Inherit::plainly;
  int parent = -1;
  int scale_source = -1;  ///< The model whose whole scale multiplies its own, or -1.
  bool split = false;     ///< Its scale is on a node of its own.
  int node = 0;           ///< In the rewritten rig.
};

template <class Operation>
Keys combine(const Keys& a, const Keys& b, Operation operation, Allowance& allowance) {
  std::vector<double> times;
  for (const Keys* keys : {&a, &b}) {
    for (const base::Keyframe<ik::Vec3>& key : *keys) times.push_back(key.time);
  }
  const auto motion = [&](double time) { return operation(value_at(a, time), value_at(b, time)); };
  return resample<ik::Vec3>(std::move(times), motion, allowance);
}

/// Whether a child can divide it out.
bool is_even(const Keys& scales) {
  return std::ranges::all_of(scales, [&](const base::Keyframe<ik::Vec3>& key) {
    const ik::Vec3 ratio = key.value / key.value.x;
    return key.value.x * scales[0].value.x > 1e-12 && glm::distance(ratio, ik::Vec3(1)) < 1e-4;
  });
}

std::vector<Heir> read_heirs(const Scene& scene, const ik::Skeleton& skeleton) {
  std::vector<Heir> heirs(scene.models.size());
  for (std::size_t i = 1; i < heirs.size(); ++i) {
    Heir& heir = heirs[i];
    heir.parent = skeleton.nodes[i].parent;
    const std::int64_t type = integer_property(*scene.models[i], "InheritType", 1);
    if (type == 0) heir = {Inherit::along_own_axes, heir.parent, heir.parent};
    if (type == 2) heir = {Inherit::not_from_parent, heir.parent, heirs[heir.parent].scale_source};
  }
  return heirs;
}

/// A track for every model, with a translation, and with the whole scale along the model's own axes.
std::vector<Track> whole_tracks(const Clip& clip, const ik::Skeleton& skeleton, std::span<const Heir> heirs,
                                Allowance& allowance) {
  spend(allowance, 4 * heirs.size());
  std::vector<Track> tracks(heirs.size());
  for (const Track& track : clip.tracks) tracks[track.node] = track;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    Track& track = tracks[i];
    if (track.translations.empty()) track.translations = {{0, skeleton.nodes[i].rest.translation}};
    if (track.scales.empty()) track.scales = {{0, skeleton.nodes[i].rest.scale}};
    if (const int source = heirs[i].scale_source; source >= 0)
      track.scales = combine(track.scales, tracks[source].scales, std::multiplies(), allowance);
  }
  return tracks;
}

/// A track for every node of the rewritten rig.
std::vector<Track> plain_tracks(std::span<const Track> whole, std::span<const Heir> heirs,
                                Allowance& allowance) {
  std::vector<Track> tracks;
  for (std::size_t i = 0; i < heirs.size(); ++i) {
    const Heir& heir = heirs[i];
    Track track = whole[i];
    track.node = heir.node;
    if (heir.split) track.scales = {{0, ik::Vec3(1)}};
    if (heir.rule != Inherit::plainly) {
      const Keys& above = whole[heir.parent].scales;
      if (heirs[heir.parent].split) {
        track.translations = combine(track.translations, above, std::multiplies(), allowance);
      } else {
        track.scales = combine(track.scales, above, std::divides(), allowance);
      }
    }
    tracks.push_back(std::move(track));
    if (heir.split) tracks.push_back({heir.node + 1, {{0, ik::Vec3(0)}}, {}, whole[i].scales});
  }
  return tracks;
}

/// Leaves out what only repeats the rest pose, but keeps a track for each model that `clip` had one for.
void replace_tracks(Clip& clip, std::vector<Track> tracks, std::span<const Heir> heirs,
                    const ik::Skeleton& skeleton) {
  std::vector<bool> animated(tracks.size());
  for (const Track& track : clip.tracks) animated[heirs[track.node].node] = true;
  clip.tracks.clear();
  for (Track& track : tracks) {
    const ik::Transform& rest = skeleton.nodes[track.node].rest;
    if (track.translations.size() == 1 && track.translations[0].value == rest.translation)
      track.translations.clear();
    if (track.scales.size() == 1 && track.scales[0].value == rest.scale) track.scales.clear();
    if (animated[track.node] || !track.translations.empty() || !track.scales.empty())
      clip.tracks.push_back(std::move(track));
  }
}

}  // namespace

std::vector<int> apply_inheritance(const Scene& scene, Rig& rig) {
  std::vector<Heir> heirs = read_heirs(scene, rig.skeleton);
  Allowance allowance = key_allowance;
  // The rest pose, then each clip.
  std::vector<std::vector<Track>> poses{whole_tracks({}, rig.skeleton, heirs, allowance)};
  for (const Clip& clip : rig.clips) poses.push_back(whole_tracks(clip, rig.skeleton, heirs, allowance));
  for (const Heir& heir : heirs) {
    if (heir.rule == Inherit::plainly) continue;
    for (const std::vector<Track>& pose : poses)
      heirs[heir.parent].split |= !is_even(pose[heir.parent].scales);
  }

  std::vector<ik::Node> nodes;
  std::vector<int> holders;
  for (std::size_t i = 0; i < heirs.size(); ++i) {
    Heir& heir = heirs[i];
    ik::Node node = rig.skeleton.nodes[i];
    if (heir.parent >= 0)
      node.parent = heir.rule == Inherit::plainly ? holders[heir.parent] : heirs[heir.parent].node;
    heir.node = static_cast<int>(nodes.size());
    nodes.push_back(node);
    if (heir.split) nodes.push_back({node.name + "_scale", heir.node});
    holders.push_back(static_cast<int>(nodes.size()) - 1);
  }
  for (const Track& track : plain_tracks(poses[0], heirs, allowance)) {
    nodes[track.node].rest.translation = track.translations[0].value;
    nodes[track.node].rest.scale = track.scales[0].value;
  }
  rig.skeleton.nodes = std::move(nodes);
  for (int& joint : rig.joints) joint = heirs[joint].node;
  for (std::size_t i = 0; i < rig.clips.size(); ++i)
    replace_tracks(rig.clips[i], plain_tracks(poses[i + 1], heirs, allowance), heirs, rig.skeleton);
  return holders;
}

}  // namespace rig::fbx
