#include "scene/check.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "base/error.hpp"
#include "rig/retarget.hpp"
#include "scene/engines.hpp"
#include "scene/field.hpp"
#include "scene/limb_shape.hpp"
#include "scene/names.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"
#include "scene/sweep.hpp"
#include "scene/target.hpp"
#include "scene/tracks.hpp"
#include "script/run.hpp"

namespace scene {
namespace {

using base::fail;
using Indices = std::map<std::string_view, std::size_t>;

/// Runs `check`, and puts `path` before any message.
template <class Check>
void at(const std::string& path, const Check& check) {
  try {
    check();
  } catch (const base::Error& error) {
    fail("{}{}", path, error.what());
  } catch (const std::invalid_argument& error) {
    fail("{}{}", path, error.what());
  }
}

template <class Item, class Check>
void each(std::string_view path, const std::vector<Item>& items, const Check& check) {
  for (std::size_t i = 0; i < items.size(); ++i)
    at(fmt::format("{}.{}.", path, i), [&] { check(items[i], i); });
}

void check_one_a_bone(std::string_view key, std::size_t size, std::size_t bones) {
  if (size != bones) fail("{}: has {} entries, but needs one for each of the {} bones", key, size, bones);
}

void check_direction(std::string_view key, const Vec3& direction) {
  if (glm::length(direction) < 1e-12) fail("{}: must not be zero", key);
}

void check_color(std::string_view key, const std::string& color) {
  if (!color.empty() && ((color.size() != 7 && color.size() != 4) || color[0] != '#' ||
                         color.find_first_not_of("0123456789abcdefABCDEF", 1) < 7)) {
    fail("{}: expected #rrggbb, found \"{}\"", key, color);
  }
}

/// No name is no joint, which is fine.
void check_joint(const World& world, const std::string& key, const std::string& name) {
  if (name.empty()) return;
  if (!world.rig) fail("{}: the scene has no rig", key);
  at(key + ": ", [&] { rig::find_joint(*world.rig->data, name); });
}

void check_rig(const World& world) {
  const RigUse& use = *world.rig;
  each("rig.stiffness", use.stiffness,
       [&](const Stiffness& stiffness, std::size_t) { check_joint(world, "joint", stiffness.joint); });
  if (use.facing) check_direction("rig.facing", *use.facing * Vec3(1, 0, 1));
  for (const std::string& name : use.hidden) {
    if (std::ranges::count(use.data->skeleton.nodes, name, &ik::Node::name) == 0)
      fail("rig.hidden: the rig has no mesh \"{}\"", name);
  }
}

void check_ground(const Ground& ground) {
  each("ground", ground.points, [&](const Pair& point, std::size_t i) {
    if (i > 0 && point[0] <= ground.points[i - 1][0]) fail("0: x must be greater than the previous point's");
  });
  if (!ground.points.empty() && !ground.heights.empty())
    fail("ground: has either points or heights, not both");
  if (ground.steps && !(ground.points.empty() && ground.heights.empty()))
    fail("ground.steps: cannot go with points or heights");
  for (std::size_t row = 0; row < ground.heights.size(); ++row) {
    const std::size_t size = ground.heights[row].size();
    if (size == 0) fail("ground.heights.{}: needs at least one height", row);
    if (size != ground.heights[0].size())
      fail("ground.heights.{}: has {} heights, but the first row has {}", row, size,
           ground.heights[0].size());
  }
}

void check_target(const World& world, const Target& target, const std::string& key) {
  if (!has_motion(target) && !target.held) fail("{}: needs a point, an orbit or at least one key", key);
  if (const auto* keys = target.as<Keys>()) check_in_order(key + ".keys", *keys);
  if (const auto* jumps = target.as<Jumps>(); jumps && jumps->points.empty())
    fail("{}.jumps.points: needs at least one point", key);
  if (const auto* follow = target.as<Follow>()) {
    if (!world.rig) fail("{}.follow: the scene has no rig", key);
    at(key + ".follow.joint: ", [&] { rig::find_joint(*world.rig->data, follow->joint); });
  }
  if (const auto* ride = target.as<Ride>()) {
    if (ride->joint.empty() == ride->prop.empty()) fail("{}.ride: needs either a joint or a prop", key);
    check_joint(world, key + ".ride.joint", ride->joint);
    if (!ride->prop.empty() && !find_named(world.props, ride->prop))
      fail("{}.ride.prop: there is no prop named \"{}\"", key, ride->prop);
  }
  if (const auto* step = target.as<Footstep>(); step && !find_named(world.bodies, step->body))
    fail("{}.step.body: there is no body named \"{}\"", key, step->body);
}

void check_timed(std::string_view key, const Target& target) {
  if (has_motion(target) && !is_timed({.motion = target.motion}))
    fail("{}: must be a point, an orbit, an eight, jumps or keys", key);
}

/// A target that its own chain moves would run away from it.
void check_ride(const World& world, const Chain& chain) {
  const Ride& ride = *chain.target.as<Ride>();
  const std::string& joint =
      ride.prop.empty() ? ride.joint : world.props[*find_named(world.props, ride.prop)].joint;
  if (joint.empty() || !on_rig(chain) || looks(chain)) return;
  const rig::Rig& rig = *world.rig->data;
  if (is_at_or_below(rig.skeleton, rig::find_joint(rig, joint), rig::find_joint(rig, chain.tip)))
    fail("target.ride: \"{}\" moves with this chain's own tip, which could never catch it", joint);
}

void check_tuning(const World& world, const Chain& chain, const Tuning& tuning, std::size_t bones) {
  if (!tuning.limits.empty()) check_one_a_bone("limits", tuning.limits.size(), bones);
  if (!tuning.stiffness.empty()) check_one_a_bone("stiffness", tuning.stiffness.size(), bones);
  if (tuning.bend == 0) fail("bend: must be 1 or -1");
  const bool has_hand =
      bones == 3 && ((chain.orientation && chain.orientation->joint.value_or(2) == 2) || is_leg(chain));
  if (tuning.solver == ik::Solver::two_bone && bones != 2 && !has_hand &&
      !(on_character(chain) && elbow_of(*world.rig, chain, tuning))) {
    fail("solver: two-bone needs 3 joints, or 4 with an orientation, but this chain has {}{}", bones + 1,
         on_rig(chain) && bones > 2 ? "; give all but one of its inner joints a fixed limit" : "");
  }
  each("limits", tuning.limits, [&](const std::optional<Limit>& limit, std::size_t bone) {
    if (!limit || limit->type == LimitType::cone || limit->type == LimitType::fixed) return;
    check_direction("axis", limit->axis);
    if (limit->center) check_direction("center", *limit->center);
    if (limit->type == LimitType::swing_twist && limit->axis != Limit{}.axis && !on_rig(chain)) {
      const Vec3 center = limit->center.value_or(chain.joints[bone + 1] - chain.joints[bone]);
      if (center != Vec3(0) && glm::cross(center, limit->axis) == Vec3(0))
        fail("axis: must not lie along the {}", limit->center ? "center" : "bone");
    }
    const char* of = limit->type == LimitType::swing_twist ? "_twist" : "";
    if (limit->min > limit->max) fail("min{0}: {1} is above max{0}, {2}", of, limit->min, limit->max);
  });
}

void check_bones(const World& world, const Chain& chain) {
  if (!on_rig(chain)) {
    if (chain.joints.size() < 2)
      fail("joints: needs at least 2 points, or a \"dh\" table, or with a rig a \"root\" and a \"tip\"");
    if (chain.end) fail("end: is only for chains on a rig");
  }
  if (!on_character(chain)) {
    for (const auto& [key, is_set] : {std::pair("stretch", !chain.stretch.empty()),

                                      {"swivel", chain.swivel.has_value()},
                                      {"keep_rotation", chain.keep_rotation},
                                      {"rotation", chain.rotation.has_value()},
                                      {"plant", chain.plant},
                                      {"carries", !chain.carries.empty()}}) {
      if (is_set) fail("{}: is only for chains on a {}", key, is_robot(chain) ? "character" : "rig");
    }
  }
  if (!on_rig(chain)) return;
  if (!world.rig) fail("root: names a rig's joint, but the scene has no rig");
  if (!chain.joints.empty()) fail("joints: a chain has either joints, or a root and a tip");
  if (!chain.input.empty())
    fail("input: a chain on a rig takes its input pose from {}", is_robot(chain) ? "\"values\"" : "the clip");
  if (is_leg(chain)) fail("target.step: a chain on a rig cannot be a body's leg; give it \"plant\": true");
  if (is_robot(chain) && chain.tuning.free_root) fail("free_root: a robot's base is fixed");
  if (chain.end) check_direction("end", *chain.end);
  check_joint(world, "carries", chain.carries);
  at("root: ", [&] { rig::find_joint(*world.rig->data, chain.root); });
  at("tip: ", [&] {
    if (bone_count(world, chain) >= max_joints) fail("the limit is {} joints a chain", max_joints);
  });
}

const Chain& earlier_chain(const World& world, const Indices& earlier, const std::string& name) {
  const auto found = earlier.find(name);
  if (found != earlier.end()) return world.chains[found->second];
  chain_named(world, name);
  fail("\"{}\" must come earlier in the list", name);
}

void check_branch(const World& world, const Indices& earlier, const Chain& chain) {
  const Chain& trunk = earlier_chain(world, earlier, chain.attach->chain);
  if (on_rig(chain) || on_rig(trunk) || is_leg(chain) || is_leg(trunk)) {
    fail("chains on a rig and legs of a body cannot branch");
  }
  if (static_cast<std::size_t>(chain.attach->joint) + 1 >= trunk.joints.size()) {
    fail("the hub must be a joint of \"{}\" before its tip: 0 to {}", trunk.name, trunk.joints.size() - 2);
  }
}

void check_loop(const World& world, const Indices& earlier, const Chain& chain) {
  const JointOf& end = *chain.target.as<Loop>();
  const Chain& other = end.chain == chain.name ? chain : earlier_chain(world, earlier, end.chain);
  if (on_rig(chain) != on_rig(other) || is_leg(other))
    fail("both chains must be on the rig, or both given by their joints");
  const std::size_t last = bone_count(world, other) - (&other == &chain ? 1 : 0);
  if (static_cast<std::size_t>(end.joint) > last)
    fail("the joint of \"{}\" must be from 0 to {}", other.name, last);
  if (!on_rig(chain)) return;
  const rig::Rig& rig = *world.rig->data;
  if (common_ancestor(rig.skeleton, rig::find_joint(rig, chain.root), rig::find_joint(rig, other.root)) < 0)
    fail("\"{}\" and \"{}\" hang from no common node of the rig", chain.root, other.root);
}

void check_values(const Chain& chain) {
  const std::vector<std::size_t> joints = valued_joints(chain);
  if (!chain.input.empty()) fail("values: a chain has either values or an input, not both");
  if (chain.values.size() != joints.size())
    fail("values: has {} entries, but needs one for each of the {} hinges and slides", chain.values.size(),
         joints.size());
}

void check_chain(const World& world, const Indices& earlier, const Chain& chain) {
  if (earlier.contains(chain.name)) fail("name: another chain is named \"{}\"", chain.name);
  check_color("color", chain.color);
  check_bones(world, chain);
  const std::size_t bones = bone_count(world, chain);
  check_target(world, chain.target, "target");
  if (chain.target.as<SameAs>()) {
    at("target.same_as: ", [&] {
      if (earlier_chain(world, earlier, *chain.target.as<SameAs>()).target.as<Loop>())
        fail("\"{}\" closes a loop, so its target has no place before the solve", *chain.target.as<SameAs>());
    });
  }
  if (chain.target.as<Ride>()) check_ride(world, chain);
  if (chain.target.as<Loop>()) at("target.loop: ", [&] { check_loop(world, earlier, chain); });
  check_tuning(world, chain, chain.tuning, bones);
  if (chain.pinned) at("pinned.", [&] { check_tuning(world, chain, *chain.pinned, bones); });
  if (!chain.stretch.empty()) check_one_a_bone("stretch", chain.stretch.size(), bones);
  if (chain.orientation) check_direction("orientation.direction", chain.orientation->direction);
  if (chain.orientation && static_cast<std::size_t>(chain.orientation->joint.value_or(0)) >= bones)
    fail("orientation.joint: {} is out of range; the limits are 0 and {}", *chain.orientation->joint,
         bones - 1);
  if (chain.orientation && !chain.orientation->rpy && is_robot(chain) && on_rig(chain) && !chain.end &&
      !chain.orientation->joint)
    fail("orientation: a link has no direction of its own; give its \"rpy\"");
  check_direction("forward", chain.forward);
  if (chain.up) check_direction("up", *chain.up);
  if (chain.up && glm::length(glm::cross(glm::normalize(*chain.up), glm::normalize(chain.forward))) < 1e-6)
    fail("up: must not be in line with forward");
  if (!chain.stay_pose.empty()) check_one_a_bone("stay_pose", chain.stay_pose.size(), bones);
  if (!chain.values.empty()) check_values(chain);
  check_in_order("input", chain.input);
  each("input", chain.input,
       [&](const InputKey& key, std::size_t) { check_one_a_bone("angles", key.value.size(), bones); });
  each("off", chain.off, [](const Pair& span, std::size_t) {
    if (span[1] < span[0]) fail("1: the span ends before it begins");
  });
  if (chain.start) {
    check_one_a_bone("start.rotations", chain.start->rotations.size(), bones);
    if (!chain.start->shifts.empty()) check_one_a_bone("start.shifts", chain.start->shifts.size(), bones);
    for (const Quat& rotation : chain.start->rotations) {
      if (std::abs(glm::length(rotation) - 1) > 0.01) fail("start.rotations: each must have length 1");
    }
  }
  if (chain.attach) at("attach: ", [&] { check_branch(world, earlier, chain); });
  if (chain.mistake == Mistake::unclamped_acos && bones != 2) fail("mistake: unclamped-acos needs two bones");
}

void check_note(const World& world, const Note& note) {
  check_color("color", note.color);
  check_direction("axis", note.axis);
  if (note.until && *note.until < note.from.value_or(0))
    fail("until: {} is before from, {}", *note.until, *note.from);
  if (note.type == NoteType::caption || (!measures(note) && note.chain.empty())) return;
  std::size_t bones = 0;
  at("chain: ", [&] { bones = bone_count(world, world.chains[chain_named(world, note.chain)]); });
  const auto last = static_cast<int>(needs_bone(note) ? bones - 1 : bones);
  if (note.joint > last) fail("joint: {} is out of range; the limits are 0 and {}", note.joint, last);
  if (spans_joints(note) && static_cast<std::size_t>(note.to) > bones)
    fail("to: {} is out of range; the limits are 0 and {}", note.to, bones);
}

void check_place(const World& world, const JointOf& place) {
  std::size_t last = 0;
  at("chain: ", [&] { last = bone_count(world, world.chains[chain_named(world, place.chain)]); });
  if (static_cast<std::size_t>(place.joint) > last)
    fail("joint: {} is out of range; the limits are 0 and {}", place.joint, last);
}

void complete_script(const Scene& scene, Tuning& tuning, std::size_t bones) {
  if (is_scripted(tuning) && !tuning.script) fail("script: is missing; give it a \"file\" or its \"code\"");
  if (!tuning.script) return;
  Script& own = *tuning.script;
  if (!own.file.empty() && !own.code.empty()) fail("script: has either a file or code, not both");
  if (!own.file.empty() && !scene.script_files.contains(own.file))
    fail("script.file: \"{}\" has not been read", own.file);
  if (is_scripted(tuning) && own.as == Homework::two_bone && bones != 2)
    fail("script.as: two-bone needs 3 joints, but this chain has {}", bones + 1);
  at("script.code: ", [&] {
    own.text = own.file.empty() ? script::clean_code(own.code) : scene.script_files.at(own.file).text;
  });
}

void name_chains(std::vector<Chain>& chains) {
  std::set<std::string> taken;
  for (const Chain& chain : chains) taken.insert(chain.name);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    for (std::size_t number = i; chains[i].name.empty(); number += chains.size()) {
      const std::string name = fmt::format("chain{}", number);
      if (!taken.contains(name)) chains[i].name = name;
    }
  }
}

}  // namespace

std::size_t bone_count(const World& world, const Chain& chain) {
  if (chain.dh) return chain.dh->rows.size();
  if (!on_rig(chain)) return chain.joints.size() - 1;
  return limb_nodes(*world.rig->data, chain).size() - (has_end(*world.rig->data, chain) ? 0 : 1);
}

void check_style(Style style) {
  for (const char* theme : {"light", "dark"}) {
    for (const Field& role : std::get<Object>(find_field(field_of(style), theme).slot).fields())
      check_color(fmt::format("{}.{}", theme, role.info.key), *std::get<std::string*>(role.slot));
  }
}

void tidy(World& world) {
  name_chains(world.chains);
  const auto drop_empty_keys = [](Target& target) {
    if (target.as<Keys>() && target.as<Keys>()->empty()) target.motion = std::monostate();
  };
  for (Body& body : world.bodies) drop_empty_keys(body.goal);
  for (Prop& prop : world.props) drop_empty_keys(prop.at);
  for (Chain& chain : world.chains) {
    chain.kind = chain.root.empty() && chain.tip.empty() ? ChainKind::own_joints : ChainKind::on_rig;
    drop_empty_keys(chain.target);
  }
}

void load_rig_of(World& world, RigLoader load_rig) {
  if (!world.rig || world.rig->data) return;
  RigUse& use = *world.rig;
  std::shared_ptr<const rig::Rig> data;
  at("rig.file: ", [&] { data = load_rig(use.file); });
  if (!use.clip_file.empty())
    at("rig.clip_file: ",
       [&] { data = std::make_shared<rig::Rig>(rig::with_clips_of(*data, *load_rig(use.clip_file))); });
  use.data = std::move(data);
}

void complete(Scene& scene, RigLoader load_rig) {
  World& world = scene.world;
  tidy(world);
  load_rig_of(world, load_rig);
  derive_robots(world);
  if (world.rig && !world.rig->clip.empty())
    at("rig.clip: ", [&] { rig::find_clip(*world.rig->data, world.rig->clip); });
  each("props", world.props, [&](const Prop& prop, std::size_t i) {
    if (prop.name.empty() || find_named(world.props, prop.name) != i)
      fail("name: each prop needs a name of its own");
    check_joint(world, "joint", prop.joint);
    check_target(world, prop.at, "at");
    check_timed("at", prop.at);
  });
  if (world.rig) check_rig(world);
  Indices earlier;
  each("chains", world.chains, [&](const Chain& chain, std::size_t i) {
    check_chain(world, earlier, chain);
    earlier[chain.name] = i;
  });
  each("chains", world.chains, [&](const Chain& chain, std::size_t i) {
    complete_script(scene, world.chains[i].tuning, bone_count(world, chain));
    if (chain.pinned)
      at("pinned.", [&] { complete_script(scene, *world.chains[i].pinned, bone_count(world, chain)); });
    at("variant: ", [&] { check_engine(world, chain, chain.tuning); });
    if (chain.pinned) at("pinned.variant: ", [&] { check_engine(world, chain, *chain.pinned); });
  });
  each("bodies", world.bodies, [&](const Body& body, std::size_t i) {
    if (find_named(world.bodies, body.name) != i) fail("name: another body is named \"{}\"", body.name);
    check_target(world, body.goal, "goal");
    check_timed("goal", body.goal);
  });
  check_ground(world.ground);
  if (scene.style != Style()) at("style.", [&] { check_style(scene.style); });
  each("notes", scene.notes, [&](const Note& note, std::size_t) { check_note(world, note); });
  if (scene.map) at("map.chain: ", [&] { chain_named(world, scene.map->chain); });
  if (const auto& camera = scene.view.camera; camera && camera->follow)
    at("camera.follow.", [&] { check_place(world, *camera->follow); });
  check_tracks(scene, [&](Scene& moment) { complete(moment, load_rig); });
  if (scene.sweep) check_sweep(scene);
  if (scene.view.step && !is_keyed(world, "step"))
    at("step.chain: ", [&] { chain_named(world, scene.view.step->chain); });
}

}  // namespace scene
