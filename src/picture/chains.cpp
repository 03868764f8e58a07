// Chains themselves, and the other poses that are drawn behind them.

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "picture/marks.hpp"
#include "play/limbs.hpp"
#include "play/readout.hpp"
#include "play/walking.hpp"

namespace picture {
namespace {

void draw_anchor(const Canvas& canvas, const Vec2& root, double size) {
  canvas.outlined({root, root + Vec2{-0.58, 1} * size, root + Vec2{0.58, 1} * size}, canvas.theme.solid,
                  canvas.theme.solid, 1.5);
}

void draw_sight(const Canvas& canvas, const play::ChainFrame& state, Color color) {
  const Vec3 tip = play::eye_of(state.goal, state.shown.joints);
  const ik::Quat frame = play::whole_turn(state.limb, state.shown, state.shown.rotations.size() - 1);
  const Vec3 sight = frame * glm::normalize(state.goal.forward);
  const Vec3 seen = state.goal.looks ? state.goal.target : state.goal.aim->at;
  const Vec2 eye = canvas.projection(tip);
  canvas.add(
      Line{{eye, canvas.projection(tip + sight * glm::distance(tip, seen))}, 1.2, faded(color, 0.6), 5});
  if (state.goal.up) {
    constexpr double length = 52;  // Points.
    canvas.arrow(
        eye,
        canvas.projection(tip + frame * glm::normalize(*state.goal.up) * (length / canvas.projection.scale)),
        1.5, color);
  }
  if (!state.limb.nodes.empty() || !state.goal.looks || state.goal.eye_at_bone) return;
  const double head = std::clamp(0.1 * play::reach_of(state).outer * canvas.projection.scale, 6.0, 34.0);
  const Vec2 gaze = canvas.projection.direction(sight) / canvas.projection.scale * head;
  canvas.disc(eye, head, color);
  canvas.disc(eye + gaze * 0.52, head * 0.32, canvas.theme.background);
  canvas.disc(eye + gaze * 0.62, head * 0.15, color);
}

void draw_trail(const Canvas& canvas, const std::vector<Vec3>& trail, Color color) {
  constexpr std::size_t shades = 12;
  for (std::size_t shade = 0; shade < shades && trail.size() > 1; ++shade) {
    const auto at = [&](std::size_t part) {
      return trail.begin() + static_cast<std::ptrdiff_t>(part * (trail.size() - 1) / shades);
    };
    canvas.ghost({at(shade), at(shade + 1) + 1}, 2,
                 faded(color, 0.8 * static_cast<double>(shade + 1) / shades));
  }
}

}  // namespace

void draw_named_ghost(Canvas& canvas, const std::vector<Vec3>& joints, double width, Color color,
                      const std::string& name) {
  canvas.ghost(joints, width, faded(color, 0.35));
  for (const Vec3& joint : joints)
    canvas.disc(canvas.projection(joint), width * 0.8,
                faded(mix(canvas.theme.background, {color.r, color.g, color.b, 255}, 0.55), color.a / 255.0));
  const std::size_t middle = joints.size() / 2;
  const Vec3 outward = joints[middle] - (joints.front() + joints.back()) / 2.0;
  if (!name.empty())
    canvas.labels.add(
        {canvas.projection(joints[middle]), canvas.projection.direction(outward), name, color, 10, {12}});
}

Color variation_color(const Theme& theme, std::span<const play::Variation> variations, std::size_t index) {
  constexpr std::size_t columns[]{0, 1, 3, 4, 5, 2};  // The last is near to the usual chain's own colour.
  return index < variations.size() && variations[index].pinned
             ? theme.accent
             : column_color(theme, columns[index % std::size(columns)]);
}

void draw_ghosts(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const Color color = chain_color(canvas.theme, chain);
  const double radius = bone_radius(canvas, state);
  for (std::size_t i = 0; i < state.ghosts.size(); ++i) {
    canvas.ghost(state.ghosts[i], radius * 1.2,
                 faded(color, 0.35 * static_cast<double>(i + 1) / static_cast<double>(state.ghosts.size())));
  }
  draw_trail(canvas, state.trail, color);
  if (canvas.step_in(index)) return;
  draw_previews(canvas, index);
  draw_solutions(canvas, index);
  if (canvas.scene.show.before && scene::iterates(chain.tuning)) {
    canvas.ghost(state.start.joints, radius * 1.2, faded(color, 0.2));
  }
  if (canvas.scene.show.input && state.weight > 0 && state.weight < 1 && !scene::is_leg(chain) &&
      canvas.previewed(index, Preview::blend) < 0.5) {
    draw_named_ghost(canvas, state.limb.input.joints, radius, canvas.theme.muted,
                     has_title(chain) ? "input" : "");
  }
  if (canvas.scene.show.input && !chain.stay_pose.empty() && state.settings.stay > 0) {
    play::Pose pose = state.limb.input;
    const auto first = chain.attach ? 1 : 0;
    std::transform(chain.stay_pose.begin() + first, chain.stay_pose.end(), pose.rotations.begin() + first,
                   play::to_rotation);
    play::place_joints(state.limb, pose);
    draw_named_ghost(canvas, pose.joints, radius, canvas.theme.muted, "stay near");
  }
  for (std::size_t v = 0; v < canvas.variations.size(); ++v) {
    const play::Variation& variation = canvas.variations[v];
    if (const auto twin = play::twin_of(variation, canvas.world(), index))
      draw_named_ghost(canvas, variation.frame.chains[*twin].shown.joints, radius * 1.3,
                       variation_color(canvas.theme, canvas.variations, v),
                       chain.attach ? "" : variation.labels[index]);
  }
}

std::vector<Vec3> bone_path(const Canvas& canvas, std::size_t chain, const std::vector<Vec3>& joints,
                            std::size_t bone) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const play::Limb& limb = state.limb;
  std::vector<Vec3> path{joints[bone], joints[bone + 1]};
  if (canvas.step_in(chain) || state.result.script) return path;
  const Vec3 rest = play::rest_bone(limb, bone);
  const auto is_off = [&](const Vec3& axis) {
    return glm::length(ik::across(rest, glm::normalize(axis))) > 1e-3 * glm::length(rest);
  };
  const auto* slide = bone + 1 < limb.types.size() ? std::get_if<ik::Slide>(&limb.types[bone + 1]) : nullptr;
  if (slide && is_off(slide->axis))
    path[1] -= play::whole_turn(limb, state.shown, bone) * state.shown.shifts[bone + 1];
  if (const scene::Chain& own = canvas.world().chains[chain]; own.dh) {
    const Vec3& axis = own.tuning.limits[bone]->axis;
    if (is_off(axis) && std::abs(glm::dot(rest, axis)) > 1e-3 * glm::length(rest))
      path.insert(path.begin() + 1,
                  path[0] + play::whole_turn(limb, state.shown, bone) * axis * glm::dot(rest, axis));
  }
  return path;
}

Color bone_color(const Canvas& canvas, std::size_t chain, const std::vector<Vec3>& joints, std::size_t bone) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const double length = glm::distance(state.start.joints[bone], state.start.joints[bone + 1]);
  const bool strained = state.result.script && !canvas.step_in(chain) &&
                        std::abs(glm::distance(joints[bone], joints[bone + 1]) - length) > 1e-4 * length;
  return strained ? canvas.theme.miss : chain_color(canvas.theme, canvas.world().chains[chain]);
}

void draw_flat_chain(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const Theme& theme = canvas.theme;
  const Color color = chain_color(theme, chain);
  const std::vector<Vec3> joints = canvas.joints_of(index);
  const std::vector<Vec2> points = canvas.projection(joints);
  const std::size_t bones = points.size() - 1;
  const double radius = bone_radius(canvas, state);
  const auto tapered = [&](std::size_t bone) {
    return radius * (1 - 0.3 * static_cast<double>(bone) / static_cast<double>(bones));
  };

  if (has_title(chain) && !chain.tuning.free_root)
    draw_anchor(canvas, canvas.projection((state.result.script ? state.start : state.solved).joints[0]),
                4.6 * radius);
  if (scene::is_leg(chain) && bones == 3) {
    canvas.outlined({points[2], canvas.projection(play::heel_of(state.limb, state.shown)), points[3]}, color,
                    color, radius);
  }
  const auto draw_bones = [&](double margin, const auto& color_of_bone) {
    for (std::size_t i = 0; i < bones; ++i) {
      const std::vector<Vec2> path = canvas.projection(bone_path(canvas, index, joints, i));
      for (std::size_t k = 1; k < path.size(); ++k) {
        const Capsule bone{path[k - 1], path[k], tapered(i) + margin, color_of_bone(i)};
        canvas.add(bone);
        if (margin == 0 && theme.patterns &&
            has_title(canvas.world().chains[scene::trunk_of(canvas.world(), index)]))
          draw_pattern(canvas.picture, theme, scene::trunk_of(canvas.world(), index), bone);
      }
      if (path.back() != points[i + 1])
        canvas.add(Capsule{path.back(), points[i + 1], 0.5 * tapered(i) + margin, color_of_bone(i)});
    }
  };
  if (canvas.hovered({Handle::Kind::chain, index})) draw_bones(2, [&](std::size_t) { return theme.accent; });
  if (canvas.map || scene::on_rig(chain))
    draw_bones(1.2, [&](std::size_t) { return faded(theme.background, 0.8); });
  draw_bones(0, [&](std::size_t bone) { return bone_color(canvas, index, joints, bone); });
  const bool ringed = scene::iterates(chain.tuning);
  for (std::size_t i = 0; i < bones && radius > 1; ++i) {
    const play::JointIndex joint{index, static_cast<int>(i)};
    const bool in_the_way = std::ranges::find(canvas.blamed, joint) != canvas.blamed.end();
    const bool fixed = std::holds_alternative<ik::Fixed>(state.limb.types[i]) && !(chain.attach && i == 0);
    canvas.disc(points[i], (fixed ? 1.3 : 1.85) * radius, in_the_way ? theme.warning : color);
    if (!fixed) canvas.disc(points[i], (ringed ? 1.3 : 0.75) * radius, theme.background);
  }
  if (!scene::is_leg(chain)) canvas.disc(points.back(), 1.15 * radius, color);
}

void draw_chain_marks(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const Theme& theme = canvas.theme;
  const std::vector<Vec3> joints = canvas.joints_of(index);
  const std::vector<Vec2> points = canvas.projection(joints);
  const std::size_t bones = points.size() - 1;
  const double radius = bone_radius(canvas, state);
  if (has_title(chain) && !scene::on_rig(chain))
    canvas.handle({Handle::Kind::root, index}, (state.result.script ? state.start : state.solved).joints[0],
                  2 * radius + 3);
  for (std::size_t i = 0; i < bones; ++i) {
    canvas.handle_line({Handle::Kind::chain, index}, joints[i], joints[i + 1], radius + 4);
    canvas.labels.avoid(points[i], points[i + 1], canvas.projection.flat() ? radius + 1 : 2.5 * radius);
  }
  if (canvas.step_in(index)) return;
  if (state.goal.looks || state.goal.aim) draw_sight(canvas, state, chain_color(theme, chain));
  draw_singularity(canvas, index);
  if (!canvas.scene.show.angles || draw_values(canvas, index)) return;
  for (std::size_t i = 0; i < bones; ++i) {
    const auto& rest = state.limb.rest;
    const Vec3 straight_on = ik::direction_or(
        i == 0 ? state.limb.turn * (rest[1] - rest[0]) : joints[i] - joints[i - 1], {1, 0, 0});
    const double size =
        std::clamp(0.35 * glm::distance(joints[i], joints[i + 1]) * canvas.projection.scale, 24.0, 60.0);
    canvas.add(
        Line{{points[i], canvas.projection(joints[i] + straight_on * (size + 12) / canvas.projection.scale)},
             1,
             theme.accent,
             3});
    canvas.angle(joints[i], straight_on, joints[i + 1] - joints[i], size,
                 play::angle_text(play::joint_angle(state, i)));
  }
}

void draw_tool(const Canvas& canvas, std::size_t index) {
  const play::ChainFrame& state = canvas.frame.chains[index];
  const scene::Chain& chain = canvas.world().chains[index];
  if (!canvas.editing || scene::on_rig(chain) || scene::is_leg(chain) || scene::is_robot(chain) ||
      !chain.values.empty())
    return;
  const Tool tool = canvas.selected(index) ? canvas.editing->tool : Tool::move;
  const bool ghost_shows = state.weight == 0 || (state.weight < 1 && canvas.scene.show.input) ||
                           (canvas.scene.show.landscape && !chain.tuning.warm_start);
  if (tool == Tool::move && (!ghost_shows || canvas.step_in(index))) return;
  const auto& joints = tool == Tool::build ? state.limb.rest : state.limb.input.joints;
  if (tool != Tool::move) canvas.ghost(joints, 2, canvas.theme.accent, tool == Tool::build ? 6 : 0);
  for (std::size_t i = 1; i < joints.size(); ++i) {
    canvas.knob({tool == Tool::build ? Handle::Kind::rest_joint : Handle::Kind::input_joint, index, i},
                joints[i], canvas.theme.accent);
  }
}

}  // namespace picture
