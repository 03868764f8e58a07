// Everything that a scene file can say about a chain, and about the world around it.

#include <fmt/format.h>

#include "edit/authoring.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/references.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void chain_buttons(Session& session) {
  scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  const double width = share_of_line(3);
  std::optional<std::size_t> made;
  if (button("Add chain", "A new chain beside the others.", {.width = width}))
    made = edit::add_chain(scene.world);
  same_line();
  if (button("Duplicate", "A copy of this chain, beside the others.",
             {.width = width, .enabled = chain.has_value()}))
    made = edit::duplicate_chain(scene.world, *chain);
  same_line();
  if (button("Remove", "Removes this chain. Undo brings it back.",
             {.width = width, .enabled = chain.has_value()})) {
    edit::remove_chain(scene, *chain);
    session.open.editing = {};
  }
  if (!made) return;
  select(session, *made);
  frame_all(session);
}

void chain_sections(Session& session, std::size_t chain) {
  const Scope scope("build");
  edit_chain(session, chain, "name");
  subheading("Its shape");
  edit_chain(session, chain, {"root", "tip", "end", "bones", "joints", "dh"});
  const auto section = [&](std::string_view title, std::string_view help,
                           std::initializer_list<std::string_view> keys, bool open = false) {
    if (disclosure(title, help, open)) edit_chain(session, chain, keys);
  };
  const scene::Chain& own = session.scene().world.chains[chain];
  if (scene::is_robot(own)) {
    section("Joint values", "A slider for each joint.", {"values"});
  } else if (scene::on_rig(own)) {
    section("Proportions", "Longer or shorter bones under the same clip.", {"stretch"});
  } else {
    section("Bone lengths", "One slider a bone.", {"lengths"});
    section("Input pose", "Forward kinematics: the pose before IK.",
            {own.values.empty() ? "input" : "values"});
  }
  if (!scene::is_robot(own)) section("Joint limits", "How each joint can move.", {"limits"});
  section("Stiffness", "How much each joint resists.", {"stiffness"});
  subheading("What it reaches for");
  section("Target", "Where the tip should be, and how that moves.",
          {"target", "path", "target_weight", "keep_rotation", "rotation", "plant", "carries"}, true);
  section("The side it bends to", "A pole, a swivel, or the other solution.",
          {"pole", "swivel", "pole_rides", "pole_weight", "bend"});
  section("The way its tip points", "An orientation, or a point to look at.",
          {"orientation", "priority", "aim", "forward", "up"});
  section("What it hangs from", "A root that follows, or a joint of another chain.", {"free_root", "attach"});
  subheading("How it is solved");
  edit_chain(session, chain, {"variant", "solver"});
  section("Solver settings", "How hard the solver works.",
          {"tolerance", "angle_tolerance", "iterations", "soften", "max_turn", "damping", "step_size", "stay",
           "stay_pose", "max_speed", "warm_start", "start"});
  section("Blending", "How much of the solved pose is shown, and when.",
          {"weight", "enabled", "ease", "off"});
  subheading("How it is shown");
  section("Appearance", "Its title and its colour.", {"title", "color"});
  section("A mistake to teach with", "A classic bug, really computed.", {"mistake", "broken"});
}

}  // namespace

void build_tab(Session& session) {
  if (const auto& lesson = session.scene().lesson) {
    hint(fmt::format("What you change here belongs to page {}.", lesson->page));
    if (button("Apply my edits to every page",
               "Makes what you have changed on this page on all the others too.", {.width = room()}))
      after_panel(session, edit::apply_edits_to_every_page);
  }
  chain_buttons(session);
  if (const auto chain = choose_chain(session)) chain_sections(session, *chain);
  rule();
  heading("Scene", {}, "", {});
  for (const std::string_view path : {"duration", "rate", "up", "obstacles"}) edit_field(session, path);
  if (disclosure("Props", "Things for hands to hold.")) edit_props(session);
  if (disclosure("Ground", "What bodies and planted feet walk on.")) edit_ground(session);
}

}  // namespace ui
