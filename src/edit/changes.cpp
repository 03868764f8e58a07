#include "edit/changes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <set>
#include <utility>

#include "play/limbs.hpp"
#include "play/readout.hpp"
#include "scene/check.hpp"
#include "scene/names.hpp"
#include "scene/robots.hpp"
#include "scene/target.hpp"

namespace edit {
namespace {

using scene::Loop, scene::Note, scene::Orbit;

std::vector<std::size_t> moving_with(const World& world, std::size_t chain) {
  std::vector<std::size_t> chains;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (trunk_of(world, i) == trunk_of(world, chain) || target_owner(world, i) == target_owner(world, chain))
      chains.push_back(i);
  }
  return chains;
}

/// Calls `change` on each list that has an entry a bone.
template <class Change>
void for_bone_lists(Chain& chain, const Change& change) {
  for (scene::Tuning* tuning : {&chain.tuning, chain.pinned ? &*chain.pinned : nullptr}) {
    if (tuning && !tuning->limits.empty()) change(tuning->limits);
    if (tuning && !tuning->stiffness.empty()) change(tuning->stiffness);
  }
  if (!chain.stay_pose.empty()) change(chain.stay_pose);
  for (InputKey& key : chain.input) change(key.value);
}

double right_edge(const World& world) {
  double edge = 0;
  for (const Chain& chain : world.chains) {
    if (!on_rig(chain)) edge = std::max(edge, chain.joints[0].x + ik::reach({chain.joints}).outer);
  }
  return edge;
}

}  // namespace

void keep_pose(World& world, const Frame& frame, std::size_t chain, double time) {
  std::set<std::size_t> leads;
  for (const std::size_t i : moving_with(world, chain)) leads.insert(frame.chains[i].lead);
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (leads.contains(frame.chains[i].lead) && world.chains[frame.chains[i].lead].tuning.warm_start)
      world.chains[i].start =
          play::start_from(world.chains[i], frame.chains[i].limb, frame.chains[i].solved, time);
  }
}

void keep_gait(World& world, const Frame& frame, std::size_t body, double time) {
  // While paused the same frame is solved again, and the body must not walk on.
  const bool same_frame = std::abs(time - frame.time) * world.rate < 1 - 1e-6 && time >= frame.time;
  world.bodies[body].start = same_frame ? frame.bodies[body].before : frame.bodies[body].gait;
  world.bodies[body].start->time = time;
}

void release_target(World& world, std::size_t chain) {
  for (const std::size_t i : moving_with(world, chain)) world.chains[i].start.reset();
  world.chains[target_owner(world, chain)].target.held.reset();
}

void carry_over(World& world, const Frame& frame) {
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    Chain& chain = world.chains[i];
    if (chain.start && chain.start->time > 0)
      chain.start = play::start_from(chain, frame.chains[i].limb, frame.chains[i].solved, 0);
  }
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    if (world.bodies[i].start && is_fixed(world.bodies[i].goal)) keep_gait(world, frame, i, 0);
  }
}

void move_chain(World& world, std::size_t chain, const Vec3& offset) {
  const std::size_t trunk = trunk_of(world, chain);
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (trunk_of(world, i) != trunk) continue;
    Chain& moved = world.chains[i];
    for (Vec3& joint : moved.joints) joint += offset;
    if (moved.dh) moved.dh->base += offset;
    if (moved.pole) *moved.pole += offset;
    if (moved.start && moved.start->root) *moved.start->root += offset;
  }
}

void retitle(Chain& chain, ik::Solver before) {
  const std::string_view old = play::solver_title(before);
  if (const std::size_t at = chain.title.find(old); at != std::string::npos)
    chain.title.replace(at, old.size(), play::solver_title(chain.tuning.solver));
}

void retune(Chain& chain, scene::Tuning tuning) {
  retitle(chain, std::exchange(chain.tuning, std::move(tuning)).solver);
}

void push_limit_ends(Chain& chain, std::string_view key) {
  const bool is_min = key.substr(key.rfind('.') + 1).starts_with("min");
  for (auto& limit : chain.tuning.limits) {
    if (!limit || limit->min <= limit->max) continue;
    limit->min = limit->max = is_min ? limit->min : limit->max;
  }
}

void set_bone_length(Chain& chain, std::size_t bone, double length) {
  const Vec3 old = chain.joints[bone + 1] - chain.joints[bone];
  const Vec3 change = ik::direction_or(old, {1, 0, 0}) * length - old;
  for (std::size_t i = bone + 1; i < chain.joints.size(); ++i) chain.joints[i] += change;
}

void set_bone_count(Chain& chain, std::size_t count) {
  const std::vector<Vec3> old = chain.joints;
  const std::size_t old_count = old.size() - 1;
  const double length = ik::reach({old}).outer / static_cast<double>(count);
  const auto source = [&](std::size_t bone) { return (2 * bone + 1) * old_count / (2 * count); };
  chain.joints.resize(count + 1);
  for (std::size_t i = 0; i < count; ++i) {
    chain.joints[i + 1] =
        chain.joints[i] + ik::direction_or(old[source(i) + 1] - old[source(i)], {1, 0, 0}) * length;
  }
  for_bone_lists(chain, [&](auto& list) {
    const auto before = list;
    list.resize(count);
    for (std::size_t i = 0; i < count; ++i) list[i] = before[source(i)];
  });
}

void split_bone(Chain& chain, std::size_t bone) {
  auto& joints = chain.joints;
  const bool at_tip = bone + 1 >= joints.size();
  if (at_tip) bone = joints.size() - 2;
  const auto after = static_cast<std::ptrdiff_t>(bone) + 1;
  if (at_tip) {
    joints.push_back(2.0 * joints[bone + 1] - joints[bone]);
  } else {
    joints.insert(joints.begin() + after, (joints[bone] + joints[bone + 1]) / 2.0);
  }
  for_bone_lists(chain, [&](auto& list) { list.emplace(list.begin() + after); });
}

void remove_joint(Chain& chain, std::size_t joint) {
  if (chain.joints.size() <= 2) return;
  chain.joints.erase(chain.joints.begin() + static_cast<std::ptrdiff_t>(joint));
  for_bone_lists(chain, [&](auto& list) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(std::min(joint, list.size() - 1)));
  });
}

InputKey& input_key(Chain& chain, double time) {
  auto& keys = chain.input;
  if (keys.empty()) keys.push_back({0, play::input_angles(chain, 0)});
  if (keys.size() == 1) return keys[0];
  constexpr double same_key = 0.05;  // Seconds.
  return key_near(keys, time, same_key, play::input_angles(chain, time));
}

std::size_t add_chain(World& world) {
  constexpr double bone = 0.5;
  const Vec3 root{world.chains.empty() ? 0 : right_edge(world) + 4 * bone, 0, 0};
  Chain chain{.name = unused_name(world, "chain")};
  for (int i = 0; i <= 3; ++i) chain.joints.push_back(root + Vec3{i * bone, 0, 0});
  chain.target.motion = Orbit{.center = root + Vec3{0.6, 0.5, 0}, .radius = 0.5};
  world.chains.push_back(std::move(chain));
  return world.chains.size() - 1;
}

std::size_t duplicate_chain(World& world, std::size_t chain) {
  Chain copy = world.chains[chain];
  copy.name = unused_name(world, copy.name);
  copy.title.clear();
  const bool stands_alone = !on_rig(copy) && !copy.attach && !is_leg(copy) && !copy.target.as<Loop>();
  const Vec3 offset{
      stands_alone ? right_edge(world) + 1.2 * ik::reach({copy.joints}).outer - copy.joints[0].x : 0, 0, 0};
  move_target(copy.target, offset);
  world.chains.push_back(std::move(copy));
  if (stands_alone) move_chain(world, world.chains.size() - 1, offset);
  return world.chains.size() - 1;
}

void fit_to_bones(Scene& scene) {
  derive_robots(scene.world);
  for (Chain& chain : scene.world.chains) {
    if (on_rig(chain) ? !scene.world.rig || !scene.world.rig->data : chain.joints.size() < 2) continue;
    const std::size_t bones = bone_count(scene.world, chain);
    for_bone_lists(chain, [&](auto& list) { list.resize(bones); });
    if (!chain.values.empty()) chain.values.resize(valued_joints(chain).size());
    if (!chain.stretch.empty()) chain.stretch.resize(bones, 1);
    if (chain.start && chain.start->rotations.size() != bones) chain.start.reset();
    if (chain.orientation && chain.orientation->joint)
      chain.orientation->joint = std::min(*chain.orientation->joint, static_cast<int>(bones) - 1);
    for (Note& note : scene.notes) {
      if (note.chain != chain.name) continue;
      note.joint = std::min(note.joint, static_cast<int>(bones) - (needs_bone(note) ? 1 : 0));
      note.to = std::min(note.to, static_cast<int>(bones));
    }
  }
}

}  // namespace edit
