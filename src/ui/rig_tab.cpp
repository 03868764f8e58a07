#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "edit/authoring.hpp"
#include "edit/characters.hpp"
#include "edit/commands.hpp"
#include "os/files.hpp"
#include "play/compile.hpp"
#include "play/readout.hpp"
#include "scene/rigging.hpp"
#include "scene/setup.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// Skinning the whole mesh is too slow for every frame.
struct Measured {
  std::weak_ptr<const rig::Rig> rig;
  double scale = 0;
  ik::Vec3 size{0};
  std::optional<double> better_scale;
};

const Measured& measure(const scene::RigUse& use) {
  static Measured known;
  if (known.rig.lock() != use.data || known.scale != use.scale) {
    const scene::RigUse at_rest{.scale = use.scale, .data = use.data};
    const scene::Bounds bounds = scene::rig_bounds(at_rest, 0);
    known = {use.data, use.scale, bounds.high - bounds.low, scene::suggested_scale(at_rest)};
  }
  return known;
}

void size_rows(Session& session) {
  scene::World& world = session.scene().world;
  const double before = world.rig->scale;
  const Measured measured = measure(*world.rig);
  hint(fmt::format("{} wide, {} tall, {} deep", play::length_text(measured.size.x),
                   play::length_text(measured.size.y), play::length_text(measured.size.z)));
  edit_field(session, "rig.scale");
  if (const auto better = measured.better_scale) {
    const std::string offer =
        fmt::format("Not in metres? Make it {} tall", play::length_text(measured.size.y / before * *better));
    if (button(offer,
               fmt::format("Sets the unit scale to {}, so that tolerances mean what they say.", *better),
               {.width = room(), .color = theme().warning}))
      world.rig->scale = *better;
  }
  if (world.rig->scale == before) return;
  after_panel(session, [scale = std::exchange(world.rig->scale, before)](Session& s) {
    set_rig_scale(s, scale);
    frame_all(s);
  });
}

void clip_row(Session& session) {
  scene::World& world = session.scene().world;
  if (!edit_field(session, "rig.clip")) return;
  scene::fit_duration(world);
  session.scene().view.time = 0;
  frame_all(session);
}

void feet_rows(Session& session) {
  const scene::World& world = session.scene().world;
  edit_ground(session);
  if (std::ranges::none_of(world.chains, &scene::Chain::plant))
    return hint(
        "No foot is planted. Press Set up, or tick Plant on the ground under a leg's target in the Build "
        "tab.");
  if (!world.rig->clip.empty() && edit_field(session, "rig.travel")) frame_all(session);
  if (world.ground.empty()) return;
  edit_field(session, "rig.max_tilt");
  edit_field(session, "rig.stages");
}

void stiffness_rows(Session& session) {
  if (!in_step(session)) return;
  scene::RigUse& use = *session.scene().world.rig;
  const Scope scope("stiffness");
  const std::vector<int> joints = session.open.shot->frame.compiled->torso;
  if (joints.empty())
    hint("No limb pulls the body. Press Set up, or tick Free root for one in the Build tab.");
  for (const int joint : joints) {
    const std::string& name = use.data->skeleton.nodes[joint].name;
    const auto given = std::ranges::find(use.stiffness, name, &scene::Stiffness::joint);
    double value = given == use.stiffness.end() ? scene::usual_stiffness : given->value;
    const std::string_view title = std::string_view(name).substr(name.rfind(':') + 1);
    if (edit_number({"",
                     title,
                     "How much this joint resists a limb that pulls the body. At 1 it does not move.",
                     "",
                     {0, 1},
                     {{0, 1}}},
                    value))
      (given == use.stiffness.end() ? use.stiffness.emplace_back() : *given) = {name, value};
  }
}

/// The guess is shown in the scene while these are.
void correction_rows(Session& session) {
  const scene::World& world = session.scene().world;
  if (world.chains.empty()) return;
  session.open.editing.shows_roles = true;
  const double width = share_of_line(2);
  if (button("Flip the facing", "It faces the other way. Knees, elbows, the head and the sides follow.",
             {.width = width}))
    after_panel(session, [](Session& s) { edit::flip_facing(s.scene()); });
  same_line();
  if (button("Swap the sides", "Exchanges left and right in the chains' names.", {.width = width}))
    after_panel(session, [](Session& s) { edit::swap_sides(s.scene()); });
  const std::optional<std::size_t> chain = session.open.editing.selected;
  if (!chain || *chain >= world.chains.size() || !on_character(world.chains[*chain]))
    return hint("Click a chain to say what it is.");
  const std::string roles[]{"Leg", "Arm", "Head"};
  const std::optional<scene::Role> role = role_of(world.chains[*chain]);
  const std::string_view help =
      "A leg is planted, an arm pulls the body, and a head looks. This replaces the chain's settings.";
  label(world.chains[*chain].name, help);
  if (const auto picked = segments(roles, role ? static_cast<std::size_t>(*role) : std::size(roles), help))
    after_panel(session, [index = *chain, wanted = static_cast<scene::Role>(*picked)](Session& s) {
      attempt(s, [&] { edit::give_role(s.scene(), index, wanted); });
    });
}

void mesh_rows(scene::RigUse& use) {
  const Scope scope("meshes");
  std::set<std::string> names;
  for (const rig::Mesh& mesh : use.data->meshes) {
    if (mesh.node >= 0) names.insert(use.data->skeleton.nodes[mesh.node].name);
  }
  if (names.size() < 2 || !disclosure("Meshes", "Hide them one by one.")) return;
  for (const std::string& name : names) {
    bool shown = std::ranges::count(use.hidden, name) == 0;
    if (!checkbox(name, "", shown)) continue;
    std::erase(use.hidden, name);
    if (!shown) use.hidden.push_back(name);
  }
}

void joint_tree(Session& session) {
  static std::string search;
  const std::shared_ptr<const rig::Rig> rig = session.scene().world.rig->data;
  const std::optional<int> root = session.open.editing.picked_joint;
  heading("New chain", {}, "", {});
  text(root ? "Now click its tip, below the root." : "Click its root, here or in the scene.",
       root ? theme().accent : theme().muted, Type::small);
  text_input("Search", search, true, "Search the joints");
  const Scope scope("joint");
  for (const int joint : rig->joints) {
    const std::string& name = rig->skeleton.nodes[joint].name;
    if (base::lower(name).find(base::lower(search)) == std::string::npos) continue;
    int depth = 0;
    bool below_root = joint == root;
    for (int above = rig::parent_joint(*rig, joint); above >= 0;
         above = rig::parent_joint(*rig, above), ++depth)
      below_root |= above == root;
    if (list_row(name, joint == root, "", !root || below_root, search.empty() ? std::min(depth, 16) * 8 : 0))
      pick_joint(session, joint);
  }
}

}  // namespace

void rig_tab(Session& session) {
  const scene::RigUse& use = *session.scene().world.rig;
  heading(os::to_text(os::to_path(use.file).filename()), {},
          play::count_text(static_cast<int>(use.data->joints.size()),
                           rig::is_robot(*use.data) ? "link" : "joint"),
          theme().muted);
  const bool is_robot = rig::is_robot(*use.data);
  if (!is_robot) size_rows(session);
  if (!is_robot) clip_row(session);
  if (!is_robot && use.data->clips.empty()) hint("To give it a clip, drop that file on the window.");
  edit_field(session, "show.mesh");
  same_line();
  edit_field(session, "show.xray");
  same_line();
  edit_field(session, "show.skeleton");
  mesh_rows(*session.scene().world.rig);
  if (is_robot) return joint_tree(session);
  if (button("Set up",
             "Finds the legs, the arms and the head, and makes a chain for each. The clip stays as it is.",
             {.width = room()}))
    set_up_rig(session);
  correction_rows(session);
  if (disclosure("Feet on the ground", "Slopes, steps and bumps for the planted feet.")) feet_rows(session);
  if (disclosure("Body stiffness", "How the spine and the pelvis follow a hand that is pulled beyond reach."))
    stiffness_rows(session);
  rule();
  joint_tree(session);
}

}  // namespace ui
