// A chain's joint limits, a row a joint.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "play/limbs.hpp"
#include "rig/rig.hpp"
#include "scene/clip_fit.hpp"
#include "scene/limb_shape.hpp"
#include "ui/chain_editor.hpp"

namespace ui {
namespace {

using ik::Vec3;

bool can_fit(const std::optional<scene::Limit>& limit) {
  return !limit || (limit->type != scene::LimitType::slide && limit->type != scene::LimitType::fixed);
}

/// A limit to start from, which can be seen at once.
scene::Limit first_limit(const Editor& editor, std::size_t joint, scene::LimitType type) {
  if (const auto& use = editor.session.scene().world.rig;
      scene::on_rig(editor.chain) && can_fit(scene::Limit{.type = type})) {
    if (turns_in_clips(*use, editor.state->limb.nodes[joint]).size() > 1)
      return fit_limit(*use, editor.chain, joint, type);
    if (type == scene::LimitType::hinge) return fit_elbow(*use, editor.chain, joint, {0, 0, 1});
  }
  if (type == scene::LimitType::hinge) return {.min = -90, .max = 90};
  if (type == scene::LimitType::swing_twist)
    return {.type = type, .min = -45, .max = 45, .swing = 60, .side_swing = 30};
  if (type != scene::LimitType::slide) return {.type = type};
  const Vec3 bone =
      editor.state ? play::rest_bone(editor.state->limb, joint == 0 ? 0 : joint - 1) : Vec3{1, 0, 0};
  const double travel = std::max(0.01, std::round(glm::length(bone) * 50) / 100);
  return {.type = type, .axis = ik::direction_or(bone, {1, 0, 0}), .min = -travel, .max = travel};
}

/// On a rig the rows have the joints' names.
std::string joint_title(const Editor& editor, std::size_t joint) {
  if (!scene::on_rig(editor.chain) || !editor.state)
    return fmt::format("Joint {}", joint + editor.session.scene().show.from_one);
  const std::string& name =
      editor.session.scene().world.rig->data->skeleton.nodes[editor.state->limb.nodes[joint]].name;
  return name.substr(name.rfind(':') + 1);
}

void rig_limit_buttons(const Editor& editor) {
  scene::World& world = editor.session.scene().world;
  auto& limits = editor.chain.tuning.limits;
  const double width = share_of_line(2);
  if (button("Fit to the clips",
             "Narrows each limit to what the rig's clips do. A free joint gets a swing-twist limit.",
             {.width = width, .enabled = !world.rig->data->clips.empty()})) {
    const std::vector<std::size_t> twists = twist_joints(*world.rig, editor.chain);
    limits.resize(editor.bones());
    for (std::size_t j = 0; j < limits.size(); ++j) {
      if (can_fit(limits[j]) && std::ranges::count(twists, j) == 0)
        limits[j] = fit_limit(*world.rig, editor.chain, j,
                              limits[j] ? limits[j]->type : scene::LimitType::swing_twist);
    }
    select(editor.session, editor.index);
  }
  same_line();
  const auto other = scene::mirror_chain(world, editor.index);
  if (button("Mirror to other side",
             "Gives the chain on the other side of the body the mirror image of these limits.",
             {.width = width, .enabled = other.has_value()})) {
    scene::mirror_limits(world, editor.index);
    notify(editor.session, fmt::format("Mirrored the limits to {}.", world.chains[*other].name));
  }
}

}  // namespace

void edit_limits(const Editor& editor, const scene::Field& field) {
  auto& limits = editor.chain.tuning.limits;
  const std::string kinds[]{"free", "hinge", "cone", "swing-twist", "slide", "fixed"};
  std::vector<std::string> offered{kinds[0]};
  for (std::size_t kind = 1; kind < std::size(kinds); ++kind) {
    const scene::Limit limit{.type = static_cast<scene::LimitType>(kind - 1)};
    if (takes(editor.chain.tuning, ik::feature_of(play::type_of(limit)))) offered.push_back(kinds[kind]);
  }
  const Scope scope(field.info.label);
  for (std::size_t i = editor.chain.attach ? 1 : 0; i < std::min(editor.bones(), most_rows); ++i) {
    const std::string name = joint_title(editor, i);
    const Scope row(fmt::format("Joint {}", i));
    const bool limited = i < limits.size() && limits[i];
    const std::size_t current = limited ? static_cast<std::size_t>(limits[i]->type) + 1 : 0;
    label(name, name + ". " + std::string(field.info.help));
    const auto picked = dropdown("Type", offered, kinds[current]);
    const std::size_t kind = picked ? std::ranges::find(kinds, offered[*picked]) - kinds : current;
    if (kind != current) {
      limits.resize(editor.bones());
      limits[i].reset();
      if (kind > 0) limits[i] = first_limit(editor, i, static_cast<scene::LimitType>(kind - 1));
      if (std::count(limits.begin(), limits.end(), std::nullopt) == std::ssize(limits)) limits.clear();
      select(editor.session, editor.index);
      continue;
    }
    if (!limited) continue;
    if (!takes(editor.chain.tuning, ik::feature_of(play::type_of(limits[i])))) continue;
    const bool no_range =
        limits[i]->type == scene::LimitType::hinge && !takes(editor.chain.tuning, ik::Feature::hinge_range);
    for (const scene::Field& member : members_of(std::get<scene::List>(field.slot).at(i))) {
      if (member.info.key == "over_clip" && !scene::on_rig(editor.chain) && editor.chain.input.empty())
        continue;
      if (member.info.key == "type" || (no_range && member.info.key != "axis") ||
          !edit_field(editor.session, member))
        continue;
      if (limits[i]->center == Vec3{0} && editor.state)
        limits[i]->center = play::rest_bone(editor.state->limb, i);
      edit::push_limit_ends(editor.chain, member.info.key);
    }
    const bool has_axis =
        limits[i]->type != scene::LimitType::cone && limits[i]->type != scene::LimitType::fixed;
    if (editor.bones() > 1 && !(scene::on_rig(editor.chain) && has_axis) &&
        std::ranges::count(limits, limits[i]) != std::ssize(limits) &&
        button("Use for every joint", "Gives every joint this limit.", {.width = room(), .flat = true})) {
      limits.assign(limits.size(), std::optional(*limits[i]));
    }
  }
  if (scene::on_rig(editor.chain) && editor.state) rig_limit_buttons(editor);
}

}  // namespace ui
