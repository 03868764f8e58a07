// The editors of a chain that only the window has.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "edit/authoring.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/robots.hpp"
#include "play/limbs.hpp"
#include "scene/setup.hpp"
#include "ui/chain_editor.hpp"
#include "ui/window_form.hpp"

namespace ui {
namespace {

using ik::Vec3;
using picture::Tool;

void tool_button(const Editor& editor, Tool tool, std::string_view words, std::string_view help) {
  picture::Editing& editing = editor.session.open.editing;
  const bool on = editing.tool == tool && editing.selected == editor.index;
  if (!button(words, help, {.width = room(), .chosen = on})) return;
  select(editor.session, editor.index);
  editing.tool = on ? Tool::move : tool;
}

void edit_joints(const Editor& editor, const scene::Field& field) {
  if (!disclosure(field.info.label, field.info.help)) return;
  const Scope scope(field.info.label);
  tool_button(editor, Tool::build, "Drag the rest pose",
              "Shows the rest pose in the scene, with a handle on each joint.");
  for (std::size_t i = 0; i < std::min(editor.chain.joints.size(), most_rows); ++i) {
    const Scope row(std::to_string(i));
    const scene::Field joint = std::get<scene::List>(field.slot).at(i);
    if (i == 0) column_headings(joint.info, std::get<scene::Numbers>(joint.slot), room() - 64);
    edit_numbers(joint.info, std::get<scene::Numbers>(joint.slot), room() - 64);
    same_line();
    if (button("+", "Inserts a joint after this one.",
               {.width = 26, .enabled = editor.bones() + 1 < scene::max_joints}))
      return edit::split_bone(editor.chain, i);
    same_line();
    if (button("×", "Deletes this joint.", {.width = 26, .enabled = editor.bones() > 1}))
      return edit::remove_joint(editor.chain, i);
  }
}

void edit_input(const Editor& editor) {
  scene::Chain& chain = editor.chain;
  const std::vector<scene::Turn> angles = play::input_angles(chain, editor.session.scene().view.time);
  if (editor.session.scene().lesson && editor.session.open.tab == Tab::controls) return;
  tool_button(editor, Tool::pose, "Drag the input pose",
              "Shows the input pose in the scene, with a handle on each joint.");
  const double width = share_of_line(2);
  if (button("Animate",
             "Adds keys at both ends of the timeline. From then on, posing sets a key at the present time.",
             {.width = width, .enabled = chain.input.size() < 2})) {
    chain.input = {{0, angles}, {editor.session.scene().world.duration, angles}};
  }
  same_line();
  if (button("Clear", "Makes the rest pose the input again.",
             {.width = width, .enabled = !chain.input.empty()}))
    chain.input.clear();
  if (chain.input.size() > 1)
    hint(fmt::format("{} keys. Posing sets one at the present time.", chain.input.size()));
}

void edit_pole(const Editor& editor, const scene::Field& field) {
  const bool had_pole = editor.chain.pole.has_value();
  if (!edit_field(editor.session, field) || had_pole || !editor.state) return;
  const auto& joints = editor.state->shown.joints;
  const Vec3 middle = (joints.front() + joints.back()) / 2.0;
  const Vec3 side =
      ik::direction_or(joints[joints.size() / 2] - middle, ik::perpendicular(joints.back() - joints.front()));
  editor.chain.pole = middle + side * (0.6 * editor.length() * editor.chain.tuning.bend);
  editor.chain.pole_rides = false;
}

void edit_name(const Editor& editor, const scene::Info& info) {
  label(info.label, info.help);
  std::string name = editor.chain.name;
  if (!text_input(info.label, name) || name.empty()) return;
  after_panel(editor.session,
              [chain = editor.index, name](Session& s) { rename_everywhere(s, chain, name); });
}

/// Each of these goals starts out as one that the pose on screen meets.
void edit_other_goal(const Editor& editor, const scene::Field& field) {
  scene::Chain& chain = editor.chain;
  const scene::Chain before = chain;
  if (!edit_field(editor.session, field) || !editor.state) return;
  const auto& joints = editor.state->shown.joints;
  const ik::Quat frame = play::whole_turn(editor.state->limb, editor.state->shown, editor.bones() - 1);
  const bool wants_angles =
      chain.orientation &&
      (before.orientation ? chain.orientation->rpy && !before.orientation->rpy : scene::is_robot(chain));
  if (wants_angles)
    chain.orientation = edit::orientation_in(chain, editor.state->limb, editor.state->shown);
  else if (chain.orientation && !before.orientation)
    chain.orientation->direction = ik::direction_or(joints.back() - joints[joints.size() - 2], {1, 0, 0});
  if (chain.aim && !before.aim)
    chain.aim->at = joints.back() + frame * glm::normalize(chain.forward) * (editor.length() / 2);
  if (chain.up && !before.up)
    chain.up = std::abs(glm::normalize(chain.forward).y) < 0.9 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

void edit_stay_pose(const Editor& editor, const scene::Info& info) {
  auto& pose = editor.chain.stay_pose;
  if (!pose.empty()) {
    if (button("Stay near the input pose", info.help, {.width = room()})) pose.clear();
  } else if (editor.state && button("Stay near the pose on screen", info.help, {.width = room()})) {
    std::ranges::transform(editor.state->solved.rotations, std::back_inserter(pose), play::to_turn);
  }
}

void edit_end(const Editor& editor, const scene::Field& field) {
  const std::optional<Vec3> before = editor.chain.end;
  if (!edit_field(editor.session, field) || before.has_value() == editor.chain.end.has_value()) return;
  if (scene::is_robot(editor.chain)) {
    if (editor.chain.end) editor.chain.end = Vec3{0, 0, 0.1 * editor.length()};
    return;
  }
  editor.chain.end = before;
  scene::set_end(*editor.session.scene().world.rig, editor.chain, !before);
}

}  // namespace

bool edit_in_window(Session& session, std::size_t chain, std::string_view key) {
  using Field = const scene::Field&;
  static constexpr std::pair<std::string_view, void (*)(const Editor&, Field)> editors[]{
      {"name", [](const Editor& editor, Field field) { edit_name(editor, field.info); }},
      {"script", [](const Editor& editor, Field) { edit_script(editor.session, editor.index); }},
      {"joints", edit_joints},
      {"limits", edit_limits},
      {"dh", edit_dh},
      {"input", [](const Editor& editor, Field) { edit_input(editor); }},
      {"target", edit_own_target},
      {"rotation", edit_rotation},
      {"end", edit_end},
      {"pole", edit_pole},
      {"orientation", edit_other_goal},
      {"aim", edit_other_goal},
      {"up", edit_other_goal},
      {"stay_pose", [](const Editor& editor, Field field) { edit_stay_pose(editor, field.info); }},
      {"start", [](const Editor& editor, Field field) {
         if (editor.chain.start && button("Forget the dragged pose", field.info.help, {.width = room()}))
           editor.chain.start.reset();
       }}};
  const auto* found = std::ranges::find_if(editors, [&](const auto& entry) { return entry.first == key; });
  if (found == std::end(editors)) return false;
  scene::Chain& own = session.scene().world.chains[chain];
  found->second({session, chain, own, state_of(session, chain)},
                scene::find_field(scene::field_of(own), key));
  return true;
}

void edit_chain(Session& session, std::size_t chain, std::string_view key) {
  WindowForm form;
  edit::offer_of_chain(form, session, chain, key);
}

void edit_solver(Session& session, std::size_t chain) {
  constexpr double variant_width = 104;
  WindowForm form;
  form.bare_width = room() - variant_width - 6;
  edit::offer_of_chain(form, session, chain, "solver");
  same_line();
  form.bare_width = variant_width;
  edit::offer_of_chain(form, session, chain, "variant");
}

void edit_chain(Session& session, std::size_t chain, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) edit_chain(session, chain, key);
}

std::optional<std::size_t> choose_chain(Session& session) {
  const auto& chains = session.scene().world.chains;
  const auto current = current_chain(session);
  if (chains.size() < 2) return current;
  std::vector<std::string> names;
  names.reserve(chains.size());
  for (const scene::Chain& chain : chains) names.push_back(chain.name);
  label("Chain", "You can also click a chain in the scene.");
  if (const auto picked = dropdown("Chain", names, names[*current])) select(session, *picked);
  return current_chain(session);
}

void chain_status(Session& session, std::size_t chain) {
  WindowForm form;
  edit::chain_status(form, session, chain);
}

void chain_remarks(Session& session, std::size_t chain) {
  WindowForm form;
  edit::chain_remarks(form, session, chain);
}

void edit_map(Session& session, bool detailed) {
  scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  if (!chain) return;
  const scene::Field field = field_at(session, "map");
  if (bool on = scene.map.has_value(); checkbox(field.info.label, field.info.help, on)) {
    scene.map = on ? std::optional(scene::MapOverlay{scene.world.chains[*chain].name}) : std::nullopt;
  }
  if (!scene.map || !detailed) return;
  const Scope scope("map");
  if (scene.world.chains.size() > 1) edit_field(session, "map.chain");
  edit_field(session, "map.value");
  if (!picture::projection_for(scene).flat() || scene.map->offset != 0) edit_field(session, "map.offset");
}

}  // namespace ui
