#include "edit/characters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "edit/commands.hpp"
#include "edit/references.hpp"
#include "play/posing.hpp"
#include "rig/rig.hpp"
#include "scene/anatomy.hpp"
#include "scene/check.hpp"
#include "scene/names.hpp"
#include "scene/rigging.hpp"

namespace edit {
namespace {

/// In the name of each chain that has a role. A name that would then be taken is numbered.
void exchange_words(scene::Scene& scene, const std::string& one, const std::string& other) {
  std::vector<std::pair<std::size_t, std::string>> names;
  for (std::size_t i = 0; i < scene.world.chains.size(); ++i) {
    std::string name = scene.world.chains[i].name;
    const bool has_one = name.find(one) != std::string::npos;
    const std::size_t at = name.find(has_one ? one : other);
    if (at == std::string::npos || !role_of(scene.world.chains[i])) continue;
    names.emplace_back(i, name.replace(at, (has_one ? one : other).size(), has_one ? other : one));
    rename_chain(scene, i, unused_name(scene.world, "renamed"));
  }
  for (const auto& [chain, name] : names) rename_chain(scene, chain, unused_name(scene.world, name));
}

}  // namespace

void set_up_rig(Session& session) {
  scene::World& world = session.scene().world;
  const std::size_t before = world.chains.size();
  const std::vector<std::string> remarks = scene::set_up(world);
  std::string text =
      world.chains.size() == before ? "No chain was added." : "Check the labels and the arrow in the scene.";
  for (const std::string& sentence : remarks) text += ' ' + sentence;
  notify(session, remarks.empty() ? text : text + " To add a limb, click its root and then its tip.",
         !remarks.empty());
}

void swap_sides(scene::Scene& scene) { exchange_words(scene, "left", "right"); }

void flip_facing(scene::Scene& scene) {
  scene::flip_facing(scene.world);
  swap_sides(scene);
  exchange_words(scene, "front", "hind");
}

void give_role(scene::Scene& scene, std::size_t chain, scene::Role role) {
  scene::Chain made = in_role(*scene.world.rig, scene.world.chains[chain], role);
  const std::string name = std::exchange(made.name, scene.world.chains[chain].name);
  scene.world.chains[chain] = made;
  if (name != made.name) rename_chain(scene, chain, unused_name(scene.world, name));
}

void use_clip_file(Session& session, const std::string& file) {
  scene::World world = session.scene().world;
  world.rig->clip_file = file;
  world.rig->data.reset();
  scene::load_rig_of(world, session.storage.load_rig);
  const rig::Rig& rig = *world.rig->data;
  world.rig->clip = rig.clips[0].name;
  scene::fit_duration(world);
  std::string text = fmt::format("Playing “{}”.", world.rig->clip);
  for (const std::string& warning : rig.warnings) text += '\n' + warning;
  session.scene().world = std::move(world);
  session.scene().view.time = 0;
  notify(session, text);
}

scene::Prop new_prop(const Session& session) {
  const scene::World& world = session.scene().world;
  const auto current = current_chain(session);
  std::vector<const play::ChainFrame*> arms;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (role_of(world.chains[i]) == scene::Role::arm && state_of(session, i))
      arms.push_back(state_of(session, i));
  }
  const play::ChainFrame* state = !arms.empty() ? arms[0] : current ? state_of(session, *current) : nullptr;
  const double reach = state ? play::reach_of(*state).outer : 0.5;
  scene::Prop prop{.name = "prop",
                   .at = {.held = (state ? state->goal.target : ik::Vec3(0)) + ik::Vec3(0.3 * reach, 0, 0)}};
  ik::Vec3 half(0.45 * reach, 0, 0);
  if (!arms.empty()) {
    const scene::RigUse& use = *world.rig;
    const std::vector<ik::Vec3> places = rest_places(use);
    const int left = arms.front()->limb.nodes[0];
    const int right = arms.back()->limb.nodes[0];
    const int chest = left == right ? rig::parent_joint(*use.data, left)
                                    : scene::common_ancestor(use.data->skeleton, left, right);
    const ik::Vec3 forward = find_anatomy(use).forward;
    half = glm::cross(ik::Vec3(0, 1, 0), forward) *
           (glm::distance(places[left], places[right]) / 2 + 0.25 * reach);
    prop.at.held = (places[left] + places[right]) / 2.0 + (0.65 * forward - ik::Vec3(0, 0.4, 0)) * reach;
    if (std::ranges::binary_search(use.data->joints, chest)) {
      prop.joint = use.data->skeleton.nodes[chest].name;
      *prop.at.held -= places[chest];
    }
  }
  prop.parts = {{-half, half, reach / 20}};
  for (int number = 2; scene::find_named(world.props, prop.name); ++number)
    prop.name = fmt::format("prop-{}", number);
  return prop;
}

ik::Vec3 grip_on(const scene::Prop& prop, const play::Placement& placed, const ik::Vec3& hand) {
  const ik::Vec3 near = glm::conjugate(placed.turn) * (hand - placed.position);
  std::optional<ik::Vec3> grip;
  for (const scene::Part& part : prop.parts) {
    // Short of the ends, where a hand would slip off.
    const ik::Vec3 point =
        ik::nearest_on_bone(glm::mix(part.from, part.to, 0.15), 0.7 * (part.to - part.from), near);
    if (!grip || glm::distance(point, near) < glm::distance(*grip, near)) grip = point;
  }
  return grip.value_or(ik::Vec3(0));
}

}  // namespace edit
