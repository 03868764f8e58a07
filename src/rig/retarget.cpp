// Each matched joint takes its partner's rotation in the world. The hips' path is scaled by the legs'
// lengths, and then raised or lowered until the lower foot is as far from the floor as it was.

#include "rig/retarget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "base/error.hpp"
#include "ik/math.hpp"
#include "rig/joint_names.hpp"

namespace rig {
namespace {

using ik::Mat4, ik::Quat, ik::Vec3;

/// Each joint by its name's words, less a first word that most of them share.
std::map<std::string, int> joints_by_key(const Rig& rig) {
  std::vector<std::vector<std::string>> names;
  for (const int joint : rig.joints) {
    std::string_view name = name_in_file(rig, joint);
    names.push_back(words_of(name));
  }
  for (bool shared = true; shared;) {
    const std::vector<std::string> sample = names[names.size() / 2];
    const auto begins_so = [&](const std::vector<std::string>& words) {
      return words.size() > 1 && sample.size() > 1 && words[0] == sample[0];
    };
    shared = 4 * std::ranges::count_if(names, begins_so) > 3 * std::ssize(names);
    for (std::vector<std::string>& words : names) {
      if (shared && begins_so(words)) words.erase(words.begin());
    }
  }
  std::map<std::string, int> joints;
  for (std::size_t i = 0; i < names.size(); ++i)
    joints.emplace(fmt::format("{}", fmt::join(names[i], "")), rig.joints[i]);
  return joints;
}

/// For each of the rig's nodes, the source's, or -1.
std::vector<int> match_joints(const Rig& rig, const Rig& source) {
  std::vector<int> partners(rig.skeleton.nodes.size(), -1);
  const bool by_table = !rig.humanoid.empty() && !source.humanoid.empty();
  const std::map<std::string, int> theirs = by_table ? source.humanoid : joints_by_key(source);
  for (const auto& [key, joint] : by_table ? rig.humanoid : joints_by_key(rig)) {
    if (theirs.contains(key)) partners[joint] = theirs.at(key);
  }
  return partners;
}

int matched_parent(const Rig& rig, std::span<const int> partners, int node) {
  do node = rig.skeleton.nodes[node].parent;
  while (node >= 0 && partners[node] < 0);
  return node;
}

/// Throws for another skeleton. Otherwise it returns a sentence on the moving joints that are left out, if
/// any are.
std::string check_match(const Rig& rig, const Rig& source, std::span<const int> partners) {
  constexpr std::size_t most_named = 8;
  const auto& nodes = source.skeleton.nodes;
  std::set<int> moving;
  for (const Clip& clip : source.clips) {
    for (const Track& track : clip.tracks) {
      if (std::ranges::binary_search(source.joints, track.node)) moving.insert(track.node);
    }
  }
  if (moving.empty()) base::fail("it has no clip that moves a joint");
  std::string names;
  std::size_t missing = 0;
  for (const int node : moving) {
    if (std::ranges::count(partners, node) == 0 && ++missing <= most_named)
      names += (missing > 1 ? ", " : "") + nodes[node].name;
  }
  if (missing > most_named) names += fmt::format(" and {} more", missing - most_named);
  if (2 * (moving.size() - missing) <= std::min(moving.size(), rig.joints.size()))
    base::fail("it is for another skeleton: {} of the {} joints that it moves are not in the rig: {}",
               missing, moving.size(), names);
  for (int joint = 0; joint < std::ssize(partners); ++joint) {
    const int parent = partners[joint] < 0 ? -1 : matched_parent(rig, partners, joint);
    int above = partners[joint];
    while (parent >= 0 && above > partners[parent]) above = nodes[above].parent;
    if (parent >= 0 && above != partners[parent])
      base::fail("it is for another skeleton: {} hangs from {} in the rig, but not in the clip",
                 rig.skeleton.nodes[joint].name, rig.skeleton.nodes[parent].name);
  }
  return missing == 0
             ? ""
             : "the rig has no match for these joints of the clip, so their motion is left out: " + names;
}

Quat rotation_of(const Mat4& matrix) {
  ik::Mat3 axes(matrix);
  for (int i = 0; i < 3; ++i) axes[i] = ik::direction_or(axes[i], ik::Mat3(1)[i]);
  return glm::normalize(glm::quat_cast(axes));
}

/// How a pose of the source becomes one of the rig.
struct Transfer {
  const Rig& rig;
  const Rig& source;
  std::vector<int> partners;
  std::vector<Mat4> own = ik::world_matrices(rig.skeleton, ik::rest_locals(rig.skeleton));
  std::vector<Mat4> theirs = ik::world_matrices(source.skeleton, ik::rest_locals(source.skeleton));
  Quat heading = ik::no_turn;  ///< From the way that the source faces to the rig's.
  std::vector<Quat> offsets;   ///< From a partner's frame to the joint's.
  std::vector<int> feet;
  double ratio = 1;  ///< The rig's units for one of the source's.
  double own_floor = 0;
  std::vector<double> stances;  ///< For each foot, its partner's height over the floor when it stands.
};

void find_heading(Transfer& to) {
  double along = 0;
  double across = 0;
  int top = -1;
  for (const int joint : to.rig.joints) {
    if (to.partners[joint] < 0) continue;
    if (top < 0) top = joint;
    const Vec3 a = to.theirs[to.partners[joint]][3] - to.theirs[to.partners[top]][3];
    const Vec3 b = to.own[joint][3] - to.own[top][3];
    along += a.x * b.x + a.z * b.z;
    across += a.z * b.x - a.x * b.z;
  }
  to.heading = ik::turn_about({0, 1, 0}, std::round(std::atan2(across, along) / (ik::pi / 2)) * ik::pi / 2);
}

/// Rigs from one tool have the same axes on each bone, whatever pose they rest in. Others are matched at
/// rest, with each bone laid along its partner, as an A-pose must be on a T-pose.
void find_offsets(Transfer& to) {
  constexpr double same_way = ik::radians(15);
  const std::size_t count = to.partners.size();
  std::vector<std::vector<int>> children(count);
  for (const int joint : to.rig.joints) {
    if (const int parent = matched_parent(to.rig, to.partners, joint); parent >= 0 && to.partners[joint] >= 0)
      children[parent].push_back(joint);
  }
  std::vector<Quat> alignments(count, ik::no_turn);
  to.offsets = alignments;
  int bones = 0;
  int alike = 0;
  for (const int joint : to.rig.joints) {
    const int partner = to.partners[joint];
    if (partner < 0) continue;
    const Quat own = rotation_of(to.own[joint]);
    const Quat theirs = to.heading * rotation_of(to.theirs[partner]);
    const int parent = matched_parent(to.rig, to.partners, joint);
    Quat& alignment = alignments[joint] = parent < 0 ? ik::no_turn : alignments[parent];
    for (const int child : children[joint]) {
      const Vec3 bone = to.own[child][3] - to.own[joint][3];
      const Vec3 wanted = to.heading * Vec3(to.theirs[to.partners[child]][3] - to.theirs[partner][3]);
      ++bones;
      alike +=
          ik::angle_between(glm::conjugate(own) * bone, glm::conjugate(theirs) * wanted) < same_way ? 1 : 0;
      if (children[joint].size() == 1 && ik::angle_between(alignment * bone, wanted) > same_way)
        alignment = ik::turn_between(alignment * bone, wanted) * alignment;
    }
    to.offsets[joint] = glm::conjugate(theirs) * alignment * own;
  }
  if (alike > 0.9 * bones) to.offsets.assign(count, ik::no_turn);
}

void find_legs(Transfer& to) {
  std::vector<int> matched = to.rig.joints;
  std::erase_if(matched, [&](int joint) { return to.partners[joint] < 0; });
  std::ranges::stable_sort(matched, {}, [&](int joint) { return to.own[joint][3].y; });
  const int lowest = matched[0];
  const double height = to.own[matched.back()][3].y - to.own[lowest][3].y;
  double own = 0;
  double theirs = 0;
  for (const int joint : matched) {
    const int parent = matched_parent(to.rig, to.partners, joint);
    if (parent < 0 || to.own[joint][3].y >= to.own[parent][3].y ||
        to.own[joint][3].y > to.own[lowest][3].y + 0.4 * height)
      continue;
    own += glm::distance(to.own[joint][3], to.own[parent][3]);
    theirs += glm::distance(to.theirs[to.partners[joint]][3], to.theirs[to.partners[parent]][3]);
  }
  to.ratio = own > 0 && theirs > 0 ? own / theirs : 1;
  for (const int joint : matched) {
    if (to.own[joint][3].y <= to.own[lowest][3].y + 0.12 * height) to.feet.push_back(joint);
  }
  // A rig that does not stand on y = 0 at rest stands on its lowest joint.
  const auto floor_of = [&](double low, double unit) {
    return std::abs(low) * unit < 0.12 * height ? 0 : low;
  };
  to.own_floor = floor_of(to.own[lowest][3].y, 1);
  // The source may rest in mid-stride. Of a joint and its mirror image, the lower one stands.
  const auto standing = [&](int foot) {
    double low = HUGE_VAL;
    for (const int other : to.feet) {
      if (std::abs(to.own[other][3].y - to.own[foot][3].y) <= 1e-3 * height)
        low = std::min(low, to.theirs[to.partners[other]][3].y);
    }
    return low;
  };
  for (const int foot : to.feet) to.stances.push_back(standing(foot) - floor_of(standing(lowest), to.ratio));
}

/// `travels` marks the joints that take their partners' places too.
std::vector<ik::Transform> transfer_pose(const Transfer& to, const std::vector<bool>& travels,
                                         std::span<const Mat4> posed, double lift) {
  std::vector<ik::Transform> locals = ik::rest_locals(to.rig.skeleton);
  std::vector<Mat4> worlds = to.own;
  for (std::size_t node = 0; node < locals.size(); ++node) {
    const int parent = to.rig.skeleton.nodes[node].parent;
    const Mat4 above = parent < 0 ? to.rig.skeleton.placement : worlds[parent];
    ik::Transform& local = locals[node];
    if (const int partner = to.partners[node]; partner >= 0) {
      local.rotation =
          glm::conjugate(rotation_of(above)) * to.heading * rotation_of(posed[partner]) * to.offsets[node];
      if (travels[node])
        local.translation = ik::transform_point(
            glm::inverse(above), to.heading * Vec3(posed[partner][3]) * to.ratio + Vec3(0, lift, 0));
    }
    Mat4 own = glm::mat4_cast(local.rotation);
    for (int i = 0; i < 3; ++i) own[i] *= local.scale[i];
    own[3] = {local.translation, 1};
    worlds[node] = above * own;
  }
  return locals;
}

Clip transfer_clip(const Transfer& to, const Clip& from) {
  constexpr double most_keys = 30e6;
  const std::size_t count = to.partners.size();
  std::size_t keys = 2;
  std::set<int> moved;
  for (const Track& track : from.tracks) {
    keys = std::max({keys, track.rotations.size(), track.translations.size()});
    if (std::ranges::any_of(track.translations, [&](const auto& key) {
          return glm::distance(key.value, track.translations[0].value) > 1e-3 * glm::length(key.value);
        }))
      moved.insert(track.node);
  }
  keys = std::max(keys, static_cast<std::size_t>(std::min(most_keys, std::round(from.duration * 30) + 1)));
  if (static_cast<double>(keys * count) > most_keys)
    base::fail("clip \"{}\" passes the limit of 30 million keys", from.name);
  Clip clip{from.name, from.duration};
  std::vector<bool> travels(count);
  for (const int joint : to.rig.joints) {
    const int parent = matched_parent(to.rig, to.partners, joint);
    if (to.partners[joint] < 0) continue;
    travels[joint] = parent < 0 || (travels[parent] && moved.contains(to.partners[joint]));
    clip.tracks.push_back({joint});
  }
  for (std::size_t k = 0; k < keys; ++k) {
    const double time = from.duration * static_cast<double>(k) / static_cast<double>(keys - 1);
    const auto posed = ik::world_matrices(to.source.skeleton, sample(to.source, from, time * (1 - 1e-12)));
    const auto first = ik::world_matrices(to.rig.skeleton, transfer_pose(to, travels, posed, 0));
    double wanted = HUGE_VAL;
    double got = HUGE_VAL;
    for (std::size_t i = 0; i < to.feet.size(); ++i) {
      const int foot = to.feet[i];
      wanted = std::min(wanted, (posed[to.partners[foot]][3].y - to.stances[i]) * to.ratio);
      got = std::min(got, first[foot][3].y - (to.own[foot][3].y - to.own_floor));
    }
    const std::vector<ik::Transform> locals = transfer_pose(to, travels, posed, wanted - got);
    for (Track& track : clip.tracks) {
      if (travels[track.node]) track.translations.push_back({time, locals[track.node].translation});
      track.rotations.push_back({time, glm::normalize(locals[track.node].rotation)});
    }
  }
  return clip;
}

}  // namespace

Rig with_clips_of(Rig rig, const Rig& source) {
  if (is_robot(rig)) base::fail("a robot plays no clips");
  Transfer to{rig, source, match_joints(rig, source)};
  const std::string left_out = check_match(rig, source, to.partners);
  find_heading(to);
  find_offsets(to);
  find_legs(to);
  std::vector<Clip> clips;
  for (const Clip& clip : source.clips) {
    if (!clip.tracks.empty()) clips.push_back(transfer_clip(to, clip));
  }
  for (Clip& own : rig.clips) {
    if (std::ranges::count(clips, own.name, &Clip::name) == 0) clips.push_back(std::move(own));
  }
  rig.clips = std::move(clips);
  if (!left_out.empty()) rig.warnings.push_back(left_out);
  return rig;
}

}  // namespace rig
