// The controls of a chain that need more than the table of fields gives.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/markup.hpp"
#include "edit/authoring.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/controls.hpp"
#include "edit/report.hpp"
#include "edit/scripts.hpp"
#include "play/limbs.hpp"
#include "play/readout.hpp"
#include "scene/setup.hpp"
#include "scene/target.hpp"
#include "ui/chain_editor.hpp"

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

void edit_sliders(const std::vector<edit::Slider>& sliders) {
  for (auto [name, info, value, set] : sliders) {
    info.label = name;
    if (edit_number(info, value)) set(value);
  }
}

void edit_bone_count(const Editor& editor) {
  auto count = static_cast<double>(editor.bones());
  const scene::Info info{
      "",
      "Bones",
      "The same length in more pieces: more ways to reach, and more work in each iteration.",
      "",
      {1, scene::max_joints - 1},
      {{1, 16}}};
  if (!scene::on_rig(editor.chain) && edit_number(info, count, true))
    edit::set_bone_count(editor.chain, static_cast<std::size_t>(count));
}

void edit_joints(const Editor& editor, const scene::Field& field) {
  if (!disclosure(field.info.label, field.info.help)) return;
  const Scope scope(field.info.label);
  tool_button(editor, Tool::build, "Drag the rest pose",
              "Shows the rest pose in the scene, with a handle on each joint.");
  for (std::size_t i = 0; i < std::min(editor.chain.joints.size(), most_rows); ++i) {
    const Scope row(std::to_string(i));
    const scene::Field joint = std::get<scene::List>(field.slot).at(i);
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
  edit_sliders(edit::angle_sliders(editor.session.scene(), editor.index));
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

/// A list with a number for each bone, or none while all are `usual`.
void edit_per_bone(const Editor& editor, const scene::Field& field, std::vector<double>& values,
                   double usual) {
  for (std::size_t i = 0; i < std::min(editor.bones(), most_rows); ++i) {
    scene::Info info = field.info;
    const std::string name = fmt::format("{} {}", field.info.label, i);
    info.label = name;
    if (double value = i < values.size() ? values[i] : usual; edit_number(info, value)) {
      values.resize(editor.bones(), usual);
      values[i] = value;
    }
  }
}

void edit_switch(const scene::Info& info, const edit::Switch& pair) {
  label(info.label, info.help);
  if (segments(std::vector<std::string>(pair.names.begin(), pair.names.end()), pair.second, info.help))
    pair.flip();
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
  if (chain.orientation && !before.orientation)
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
  editor.chain.end = before;
  scene::set_end(*editor.session.scene().world.rig, editor.chain, !before);
}

}  // namespace

void edit_chain(Session& session, std::size_t index, std::string_view key) {
  scene::Chain& chain = session.scene().world.chains[index];
  const Editor editor{session, index, chain, state_of(session, index)};
  if (key == "lengths") return edit_sliders(edit::length_sliders(chain));
  if (key == "bones") return edit_bone_count(editor);
  const scene::Field field = scene::find_field(scene::field_of(chain), key);
  if (!field.relevant) return;
  if (key == "name") return edit_name(editor, field.info);
  if (edit_engine_field(session, chain, field)) return;
  if (key == "script") return edit_script(session, index);
  if (key == "joints") return edit_joints(editor, field);
  if (key == "limits") return edit_limits(editor, field);
  if (key == "input") return edit_input(editor);
  if (key == "target") return edit_own_target(editor, field);
  if (key == "rotation") return edit_rotation(editor, field);
  if (key == "end") return edit_end(editor, field);
  if (key == "swivel") {
    if (double swivel = chain.swivel.value_or(0); edit_number(field.info, swivel)) chain.swivel = swivel;
    return;
  }
  if (key == "pole") return edit_pole(editor, field);
  if (key == "orientation" || key == "aim" || key == "up") return edit_other_goal(editor, field);
  if (key == "stay_pose") return edit_stay_pose(editor, field.info);
  if (key == "angle_tolerance" && !chain.orientation && !chain.up) return;
  if (key == "stretch") return edit_per_bone(editor, field, chain.stretch, 1);
  if (key == "stiffness") return edit_per_bone(editor, field, chain.tuning.stiffness, 0);
  if (const auto pair = edit::switch_of(chain, key)) return edit_switch(field.info, *pair);
  if (key == "start") {
    if (chain.start && button("Forget the dragged pose", field.info.help, {.width = room()}))
      chain.start.reset();
    return;
  }
  const scene::Tuning before = chain.tuning;
  if (edit_field(session, field)) edit::retitle(chain, before.solver);
  edit::begin_script(session, index);
  if (scene::on_rig(chain) && scene::looks(chain) && before.solver != chain.tuning.solver)
    scene::look_ahead(*session.scene().world.rig, chain);
  if (chain.tuning.step_size && !before.step_size) chain.tuning.step_size = 0.5;
  if (chain.tuning.max_speed && !before.max_speed) chain.tuning.max_speed = 360;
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

void chain_status(Session& session, std::size_t index) {
  scene::World& world = session.scene().world;
  const scene::Chain& chain = world.chains[index];
  const edit::Report report = edit::report_of(session, index);
  heading(base::plain_text(base::marked(scene::title_of(chain), session.scene().maths)),
          chain_color(theme(), chain), report.verdict, status_color(theme(), report.status));
  text(report.detail, theme().muted, Type::small);
  if (!report.ignored.empty()) text(report.ignored, theme().warning, Type::small);
  if (!report.advice.empty()) {
    text(report.advice, theme().warning, Type::small);
    if (button("Switch to robust",
               "Robust adapts its steps, and starts again from other poses when it is stuck.",
               {.width = room()}))
      edit::switch_to_robust(session, index);
  }
  const scene::Target& target = world.chains[scene::target_owner(world, index)].target;
  if (report.target_held && button(target.as<scene::Orbit>() ? "Put the target back on its orbit"
                                                             : "Put the target back on its path",
                                   "A dragged target stays where you leave it until you do this.",
                                   {.width = room(), .color = theme().target})) {
    edit::release_target(world, index);
  }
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
}

}  // namespace ui
